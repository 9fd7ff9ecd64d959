// The MSBG model's fourth-order gammatone filters, four bands to a vector. Each section is a
// complex one-pole filter that passes on only its real part, which makes it a real resonator with
// one zero. In direct form that takes five operations, where the complex pole takes seven.
#pragma once

#include "dsp/biquad.h"

namespace earshot {

class RealGammatone {
 public:
  static constexpr size_t kSections = 4;

  void setPole(size_t lane, std::complex<double> pole) noexcept {
    poleRe_[lane] = static_cast<float>(pole.real());
    poleNorm_[lane] = static_cast<float>(std::norm(pole));
  }

  /// Each section's output. The last is the filter's.
  std::array<Vec, kSections> operator()(Vec x) noexcept {
    std::array<Vec, kSections> outputs;
#pragma GCC unroll 4
    for (size_t i = 0; i < kSections; ++i) {
      TwoStates& state = states_[i];
      const Vec half = poleRe_ * state.first;
      outputs[i] = x = (x - poleNorm_ * state.second) + half;
      state = {x + half, state.first};
    }
    return outputs;
  }

  /// Times the pole's imaginary part, this is the imaginary part of a section's latest output.
  Vec quadrature(size_t section) const noexcept { return states_[section].second; }

  /// Each section puts off the envelope's peak by this long.
  static double timeConstantFrames(std::complex<double> pole) {
    return -1 / std::log(std::abs(pole));
  }

  /// A section's frequency response, where z⁻¹ is `delay`.
  static std::complex<double> sectionResponse(std::complex<double> pole,
                                              std::complex<double> delay) {
    return (1.0 - pole.real() * delay) / ((1.0 - pole * delay) * (1.0 - std::conj(pole) * delay));
  }

  /// That of a section's `quadrature`, over that of its output.
  static std::complex<double> quadratureResponse(std::complex<double> pole,
                                                 std::complex<double> delay) {
    return delay / (1.0 - pole.real() * delay);
  }

  void flush() noexcept {
    for (TwoStates& state : states_) state.flush();
  }

 private:
  Vec poleRe_{}, poleNorm_{};
  std::array<TwoStates, kSections> states_{};
};

}  // namespace earshot
