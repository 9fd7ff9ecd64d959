// A noise vocoder, the usual sketch of hearing through a cochlear implant: only the envelopes of
// a few bands survive, and they modulate noise.
#pragma once

#include "dsp/biquad.h"
#include "dsp/gammatone.h"
#include "dsp/random.h"
#include "dsp/real_gammatone.h"

namespace earshot {

class Vocoder {
 public:
  /// Implants have more electrodes, but their currents overlap.
  static constexpr size_t kChannels = 8;

  /// Two ears need different seeds, since two implants are not synchronised.
  Vocoder(double rateHz, std::uint32_t seed);

  /// Audio thread; does not allocate.
  void process(Samples block) noexcept;

 private:
  struct Group {
    Gammatone analysis;
    RealGammatone carrier;
    Biquad smoothing;
    Vec scale{};
  };

  std::array<Group, kChannels / kLanes> groups_;
  Random noise_;
};

}  // namespace earshot
