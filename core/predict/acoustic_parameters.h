// A whole utterance in a fixed set of numbers, in the manner of eGeMAPS (Eyben et al. 2016).
#pragma once

#include "predict/voice_frames.h"

namespace earshot {

struct AcousticParameters {
  /// Of each descriptor; those of the voice are over the voiced frames alone.
  std::array<double, VoiceFrame::kDescriptors> means{}, deviations{};
  /// The 20th, 50th and 80th percentiles.
  std::array<double, 3> loudness{}, pitchSemitones{};
  double voicedShare = 0, voicedRunsPerSecond = 0, loudnessRisesPerSecond = 0, levelDbSpl = 0;

  /// All of them, in the order above.
  Signal values() const;
};

/// `pascals` is at `kVoiceRateHz`. What a sound lacks, such as a pitch, is zero.
AcousticParameters acousticParameters(ConstSamples pascals);

}  // namespace earshot
