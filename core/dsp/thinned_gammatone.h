// Every third sample of `Gammatone::withZeros`, for two thirds of the work of computing them all.
//
// With w = pz⁻¹, a section 1 / (1 − w) is (1 + w + w²) / (1 − w³). So the filter is an FIR,
// followed by sections that only ever look three samples back, and can run at a third of the rate.
#pragma once

#include "dsp/gammatone.h"

namespace earshot {

class ThinnedGammatone {
 public:
  static constexpr size_t kStep = 3, kTaps = 11;

  /// A tone at the centre comes out with its own amplitude.
  void setPole(size_t lane, std::complex<double> pole) {
    // (1 + w + w²)⁴ (1 + 2w)²
    constexpr std::array<double, kTaps> kPolynomial{1, 8, 30, 72, 123, 156, 150, 108, 57, 20, 4};
    std::complex<double> turn = Gammatone::envelopeScale(pole);
    for (size_t age = 0; age < kTaps; ++age, turn *= pole)
      taps_[age].set(lane, kPolynomial[age] * turn);
    sections_.setPole(lane, pole * pole * pole);
  }

  /// `run` is the last `kTaps` samples, oldest first. Each call moves on by `kStep`.
  ComplexVec operator()(const float* run) noexcept {
    std::array<ComplexVec, 2> totals{splat(run[kTaps - 1]) * taps_[0],
                                     splat(run[kTaps - 2]) * taps_[1]};
#pragma GCC unroll 16
    for (size_t age = 2; age < kTaps; ++age)
      totals[age % 2] = totals[age % 2] + splat(run[kTaps - 1 - age]) * taps_[age];
    return sections_.analytic(totals[0] + totals[1]);
  }

  void flush() noexcept { sections_.flush(); }

 private:
  std::array<ComplexVec, kTaps> taps_{};
  Gammatone sections_;
};

}  // namespace earshot
