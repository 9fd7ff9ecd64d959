// The table of measures. The command line, the page and the package's API all read it.
#pragma once

#include <string_view>

#include "dsp/resampler.h"
#include "listener/audiogram.h"

namespace earshot {

/// One ear's sounds, in pascals, aligned and of one length.
struct EarSounds {
  /// Empty for a measure that needs none.
  ConstSamples reference;
  ConstSamples processed;
  double rateHz;
  const Audiogram* audiogram;
};

/// A measure's own value and then its parts', or nothing when there is too little speech.
using Values = std::vector<double>;

struct Measure {
  enum class Group : std::uint8_t { kIntelligibility, kQuality, kLoudness };

  struct Rate {
    size_t hz;
    /// For measures defined at two rates: the one used when either sound's is below `hz`.
    size_t narrowbandHz;
    /// The resampler that the reference implementation uses, or one that scores the same.
    Resampler::Params resampling;

    bool operator==(const Rate&) const = default;
  };

  /// Measures with equal needs share their sounds.
  struct Needs {
    Rate rate;
    bool reference = true;
    /// A measure with an impaired ear of its own takes the aid's output; any other takes the
    /// simulator's. Otherwise the loss would count twice, or not at all.
    bool ownEar = false;
    /// It is given both ears at once, instead of each in turn.
    bool bothEars = false;

    bool operator==(const Needs&) const = default;
  };

  std::string_view name;
  Group group;
  Needs needs;
  Values (*compute)(std::span<const EarSounds> ears);
  /// The names of its further values, with spaces between.
  std::string_view parts{};
  bool isDistance = false;
  /// It gives a value for less sound than this, but a biased one.
  double advisedSeconds = 0;
};

std::span<const Measure> measures();

}  // namespace earshot
