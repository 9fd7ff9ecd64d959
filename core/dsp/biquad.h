// Second-order filters: designed in double precision, run four to a vector.
#pragma once

#include <complex>

#include "dsp/signal.h"

namespace earshot {

struct BiquadDesign {
  double b0 = 1, b1 = 0, b2 = 0, a1 = 0, a2 = 0;

  /// The bilinear transform of an analogue filter whose s = j lies at `cornerHz`. The
  /// polynomials run from s² down to the constant.
  static BiquadDesign fromAnalogue(std::array<double, 3> numerator,
                                   std::array<double, 3> denominator, double cornerHz,
                                   double rateHz) {
    const double k = 1 / std::tan(kPi * cornerHz / rateHz);
    const auto digital = [k](std::array<double, 3> p) {
      const double square = p[0] * k * k;
      return std::array{square + p[1] * k + p[2], 2 * (p[2] - square), square - p[1] * k + p[2]};
    };
    const auto b = digital(numerator);
    const auto a = digital(denominator);
    return {b[0] / a[0], b[1] / a[0], b[2] / a[0], a[1] / a[0], a[2] / a[0]};
  }

  static BiquadDesign firstOrderLowPass(double cornerHz, double rateHz) {
    const double k = 1 / std::tan(kPi * cornerHz / rateHz);
    return {1 / (1 + k), 1 / (1 + k), 0, (1 - k) / (1 + k), 0};
  }

  static BiquadDesign butterworthHighPass(double cornerHz, double rateHz) {
    return fromAnalogue({1, 0, 0}, {1, std::numbers::sqrt2, 1}, cornerHz, rateHz);
  }

  /// `delay` is z⁻¹ at the frequency of interest.
  std::complex<double> response(std::complex<double> delay) const {
    return (b0 + delay * (b1 + delay * b2)) / (1.0 + delay * (a1 + delay * a2));
  }
};

/// A recursion's last two values, a filter to a lane.
struct TwoStates {
  /// Call every few dozen samples; see `flushed`. The states go together, because zeroing
  /// one alone can set the filter ringing for ever.
  void flush() noexcept {
    const IntVec quiet = flushed(abs(first) + abs(second)) == 0.0F;
    first = quiet ? Vec{} : first;
    second = quiet ? Vec{} : second;
  }

  Vec first{}, second{};
};

/// A biquad's poles without its zeros, a filter to a lane.
class Resonator {
 public:
  void set(size_t lane, double a1, double a2) noexcept {
    a1_[lane] = static_cast<float>(a1);
    a2_[lane] = static_cast<float>(a2);
  }

  Vec operator()(Vec x) noexcept {
    s_ = {(x - a2_ * s_.second) - a1_ * s_.first, s_.first};
    return s_.first;
  }

  void flush() noexcept { s_.flush(); }

 private:
  Vec a1_{}, a2_{};
  TwoStates s_;
};

/// Transposed direct form II, a filter to a lane.
class Biquad {
 public:
  Biquad() : Biquad(BiquadDesign{}) {}
  explicit Biquad(const BiquadDesign& design) {
    for (size_t lane = 0; lane < kLanes; ++lane) set(lane, design);
  }

  void set(size_t lane, const BiquadDesign& design) noexcept {
    b0_[lane] = static_cast<float>(design.b0);
    b1_[lane] = static_cast<float>(design.b1);
    b2_[lane] = static_cast<float>(design.b2);
    a1_[lane] = static_cast<float>(design.a1);
    a2_[lane] = static_cast<float>(design.a2);
  }

  Vec operator()(Vec x) noexcept {
    const Vec y = b0_ * x + s_.first;
    s_ = {(b1_ * x + s_.second) - a1_ * y, b2_ * x - a2_ * y};
    return y;
  }

  void flush() noexcept { s_.flush(); }

 private:
  Vec b0_{}, b1_{}, b2_{}, a1_{}, a2_{};
  TwoStates s_;
};

}  // namespace earshot
