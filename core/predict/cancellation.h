// The equalisation-cancellation stage of MBSTOI (Andersen et al. 2018, after Durlach 1972). One
// ear is delayed and amplified against the other, with the errors that people make, and the two
// are subtracted. The result's envelope is never formed: its expected variance and covariance
// follow from those of the ears' powers and their cross-power.
#pragma once

#include <algorithm>

#include "dsp/signal.h"

namespace earshot {

/// The left ear's power, the right's, and their cross-power's real and imaginary parts.
using InterauralPowers = Vec;
/// Between each of one sound's `InterauralPowers`, by row, and each of another's.
using Covariances = std::array<Vec, kLanes>;

/// Of the reference x and the processed sound y.
struct SegmentCovariances {
  Covariances xx, yy, xy;
};

/// The variances and covariance of the two envelopes that one way of listening gives.
struct Listening {
  /// Zero where the processed sound is silent, so that any other way is preferred.
  double merit() const { return yy > 0 ? xx / yy : 0; }
  double correlation() const {
    return xx > 0 && yy > 0 ? std::clamp(xy / std::sqrt(xx * yy), -1.0, 1.0) : 0;
  }

  double xx, yy, xy;
};

class Cancellation {
 public:
  explicit Cancellation(double centreHz);

  /// The greatest `merit` over 100 delays within ±1 ms and 40 gains within ±20 dB.
  Listening best(const SegmentCovariances& sums) const noexcept;

 private:
  static constexpr size_t kDelayGroups = 100 / kLanes, kGains = 40;

  struct Delays {
    Vec cos, sin, doubleCos, doubleSin;
  };
  struct Gain {
    float left, right, leftSquared, rightSquared;
  };
  /// The expected covariance, split into what depends on the gain and what on the delay.
  struct Expansion {
    Vec at(const Gain& gain, size_t gainIndex, size_t group) const noexcept {
      return (powers[gainIndex] + cross[group]) -
             (gain.left * withLeft[group] + gain.right * withRight[group]);
    }

    std::array<float, kGains> powers;
    std::array<Vec, kDelayGroups> cross, withLeft, withRight;
  };

  Expansion expand(const Covariances& c) const noexcept;

  std::array<Delays, kDelayGroups> delays_{};
  std::array<Gain, kGains> gains_{};
};

}  // namespace earshot
