// The fittings that DHASP may choose from, as a list of numbers, and where it starts among them.
#pragma once

#include "aid/fitting.h"
#include "fit/objectives.h"
#include "fit/projection.h"

namespace earshot {

class FittingSpace {
 public:
  static constexpr std::array<double, 6> kFrequenciesHz{250, 500, 1000, 2000, 4000, 6000};
  static constexpr size_t kPoints = kFrequenciesHz.size();

  /// Eight places each, of which six are used: the gains for medium speech, then how much more
  /// soft speech gets, then how much less loud speech gets.
  static constexpr size_t kStride = 8, kSoft = kStride, kLoud = 2 * kStride, kSize = 3 * kStride;
  using Parameters = std::array<float, kSize>;

  /// Only the attack and release of `speed` are read.
  FittingSpace(const Objective& objective, const Audiogram& audiogram, const Compression& speed);

  /// NAL-R, or CAMFIT for a compressive objective; and the same as parameters.
  const EarFitting& prescription() const { return prescription_; }
  const Parameters& start() const { return start_; }

  EarFitting fittingAt(const Parameters& parameters) const;

  /// Holds the gains to what an aid can give and, if restrained, to what the loss calls for and
  /// near the prescription's shape.
  Parameters constrained(Parameters parameters) const;

  /// The same, as limits on a move from `parameters`.
  std::vector<Limit<kSize>> limitsAt(const Parameters& parameters) const;

 private:
  void capGains(const Audiogram& audiogram);

  bool restrained_, compressive_;
  double attackMs_, releaseMs_;
  EarFitting prescription_;
  Parameters start_{};
  std::array<float, kPoints> mostGainsDb_{};
};

}  // namespace earshot
