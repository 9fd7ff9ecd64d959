// All-pole models of a frame of speech, by the autocorrelation method.
#pragma once

#include <algorithm>

#include "dsp/signal.h"

namespace earshot {

inline constexpr size_t kMostPoles = 16;

struct AllPoleModel {
  using Coefficients = std::array<double, kMostPoles + 1>;

  /// Levinson and Durbin's recursion. A silent frame has a flat model with no gain.
  AllPoleModel(const Coefficients& lags, size_t modelOrder)
      : order(modelOrder), autocorrelation(lags), error(lags[0] * (1 + 1e-13)) {
    for (size_t i = 1; i <= order && error > 0; ++i) {
      double residue = 0;
      for (size_t j = 0; j < i; ++j) residue += filter[j] * lags[i - j];
      const double k = reflection[i] = std::clamp(-residue / error, -1 + 1e-12, 1 - 1e-12);
      const Coefficients before = filter;
      for (size_t j = 1; j <= i; ++j) filter[j] += k * before[i - j];
      error *= 1 - k * k;
    }
  }

  /// What is left of this frame's energy after another model's inverse filter.
  double errorUnder(const AllPoleModel& other) const {
    double total = 0;
    for (size_t lag = 0; lag <= order; ++lag) {
      double weight = 0;
      for (size_t j = lag; j <= order; ++j) weight += other.filter[j] * other.filter[j - lag];
      total += (lag == 0 ? 1 : 2) * weight * autocorrelation[lag];
    }
    return std::max(total, error);
  }

  size_t order;
  Coefficients autocorrelation, filter{1}, reflection{};
  double error;
};

/// In double precision: low-passed speech leaves less error than single precision's rounding.
class LinearPrediction {
 public:
  LinearPrediction(Signal window, size_t order)
      : window_(std::move(window)), frame_(window_.size() + kLags), order_(order) {}

  AllPoleModel operator()(const float* x) {
    const double* frame = frame_.data();
    for (size_t t = 0; t < window_.size(); ++t) frame_[t] = double{window_[t]} * x[t];
    std::array<Pair, kLags / 2> sums{};
    for (size_t t = 0, n = window_.size(); t < n; ++t) {
#pragma GCC unroll 9
      for (size_t i = 0; i < sums.size(); ++i) {
        Pair later;
        std::memcpy(&later, frame + t + 2 * i, sizeof later);
        sums[i] += frame[t] * later;
      }
    }
    AllPoleModel::Coefficients lags{};
    std::memcpy(lags.data(), sums.data(), sizeof lags);
    return {lags, order_};
  }

 private:
  using Pair = double __attribute__((vector_size(16)));
  static constexpr size_t kLags = kMostPoles + 2;

  Signal window_;
  std::vector<double> frame_;
  size_t order_;
};

}  // namespace earshot
