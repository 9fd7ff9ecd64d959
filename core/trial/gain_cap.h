// The limits on what a trial plays. Home headphones are uncalibrated, so the one level that is
// known is the one that the participant set as comfortable, on speech through a given fitting.
// Everything louder is counted from there.
#pragma once

#include "aid/speech_gain.h"

namespace earshot {

struct GainCap {
  /// How far the peaks of speech may lie above its RMS before anything limits them.
  static constexpr double kCrestDb = 18;
  static constexpr double kLeastGainDb = -30;

  struct Params {
    /// At any frequency and level.
    double mostGainDb = 40;
    /// How much louder than comfortable any fitting may make speech.
    double headroomDb = 12;
    /// How far the study's loudest scene lies above `kMediumDbSpl`.
    double sceneExcessDb = 0;
  };

  /// For the ear that was found comfortable with that fitting.
  static GainCap around(const EarFitting& comfortable, const Params& params);

  /// Clips the gains, and then lowers them together as far as the headroom needs. They come back
  /// in tenths of a decibel, so that a record of them is exactly what was played.
  EarFitting operator()(EarFitting fitting) const;

  /// Its two halves: how far gains must be lowered once clipped, and what one of them becomes.
  double overDb(const BandGains& gainsDb) const;
  double heardDb(double gainDb, double lowerDb) const {
    return std::max(std::min(gainDb, mostGainDb) - lowerDb, kLeastGainDb);
  }

  double mostGainDb, mostSpeechGainDb;
  /// As a hearing aid's maximum output is stated: the level of a tone with the highest peak.
  double mostOutputDbSpl;
};

}  // namespace earshot
