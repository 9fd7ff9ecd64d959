#include "predict/lpc_distances.h"

#include "predict/speech_frames.h"

namespace earshot {
namespace {

constexpr size_t kMostOrder = 16;
using Coefficients = std::array<double, kMostOrder + 1>;

struct Model {
  /// Levinson and Durbin's recursion. A silent frame has a flat model with no gain.
  Model(const Coefficients& lags, size_t modelOrder)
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
  double errorUnder(const Model& other) const {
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
class Analyser {
 public:
  Analyser(const SpeechFrames& frames, size_t order)
      : window_(frames.window()), frame_(frames.size + kLags), order_(order) {}

  Model operator()(const float* x) {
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
    Coefficients lags{};
    std::memcpy(lags.data(), sums.data(), sizeof lags);
    return {lags, order_};
  }

 private:
  using Pair = double __attribute__((vector_size(16)));
  static constexpr size_t kLags = kMostOrder + 2;

  Signal window_;
  std::vector<double> frame_;
  size_t order_;
};

std::optional<double> meanDistance(ConstSamples reference, ConstSamples processed, double rateHz,
                                   double (*distance)(const Model&, const Model&)) {
  const SpeechFrames frames(reference.size(), rateHz);
  Analyser modelOf(frames, rateHz < 10000 ? 10 : kMostOrder);
  return frames.mean(reference, kKeptShare, [&](size_t start) {
    return distance(modelOf(&reference[start]), modelOf(&processed[start]));
  });
}

}  // namespace

std::optional<double> llr(ConstSamples reference, ConstSamples processed, double rateHz) {
  return meanDistance(reference, processed, rateHz, [](const Model& x, const Model& y) {
    constexpr double kMost = 2;
    return y.error > 0 ? std::min(std::log(x.errorUnder(y) / x.error), kMost) : kMost;
  });
}

std::optional<double> isd(ConstSamples reference, ConstSamples processed, double rateHz) {
  return meanDistance(reference, processed, rateHz, [](const Model& x, const Model& y) {
    constexpr double kMost = 100;
    if (y.error == 0) return kMost;
    return std::min(x.errorUnder(y) / y.error + std::log(y.error / x.error) - 1, kMost);
  });
}

std::optional<double> lar(ConstSamples reference, ConstSamples processed, double rateHz) {
  return meanDistance(reference, processed, rateHz, [](const Model& x, const Model& y) {
    double total = 0;
    for (size_t i = 1; i <= x.order; ++i) {
      const double a = x.reflection[i], b = y.reflection[i];
      total += std::pow(std::log((1 + a) * (1 - b) / ((1 - a) * (1 + b))), 2);
    }
    return std::sqrt(total / static_cast<double>(x.order));
  });
}

}  // namespace earshot
