// Descriptors of speech every 10 ms, after those of the extended Geneva Minimalistic Acoustic
// Parameter Set (Eyben et al. 2016). They follow its definitions loosely, and are not openSMILE's.
#pragma once

#include "dsp/signal.h"

namespace earshot {

inline constexpr double kVoiceRateHz = 16000, kVoiceHopSeconds = 0.01;

struct VoiceFrame {
  enum Descriptor : std::uint8_t {
    /// The sum of the cube roots of mel bands' powers, for which 0 dB SPL is 1.
    kLoudness,
    /// The mean square change in those roots, over their mean square.
    kFlux,
    /// The power from 50 to 1000 Hz over that from 1 to 5 kHz.
    kAlphaRatioDb,
    /// The strongest peak under 2 kHz over that from 2 to 5 kHz.
    kHammarbergDb,
    /// From 0 to 500 Hz, and from 500 to 1500 Hz.
    kLowSlopeDbPerKhz,
    kMiddleSlopeDbPerKhz,
    kMfcc1,
    kMfcc2,
    kMfcc3,
    kMfcc4,
    /// Above 27.5 Hz. This and the rest are zero unless the frame is voiced.
    kPitchSemitones,
    /// The changes in period and in level since the last frame, if that was voiced too.
    kJitterPercent,
    kShimmerDb,
    kHarmonicsToNoiseDb,
    /// The first harmonic over the second, and over the strongest near the third formant.
    kH1H2Db,
    kH1A3Db,
    kFormant1Hz,
    kFormant2Hz,
    kFormant3Hz,
    kDescriptors
  };

  bool voiced() const { return values[kPitchSemitones] > 0; }

  std::array<double, kDescriptors> values{};
};

/// `pascals` is at `kVoiceRateHz`. Pitch is sought from 60 to 500 Hz.
std::vector<VoiceFrame> voiceFrames(ConstSamples pascals);

}  // namespace earshot
