#include "predict/blind_cancellation.h"

#include <algorithm>

#include "dsp/correlation.h"

namespace earshot {
namespace {

constexpr double kMostDelaySeconds = 0.001;
/// An ear that is further below the other than this is not raised all the way.
constexpr double kMostGainDb = 20;
/// People match levels only this well, which leaves some of the cancelled source.
constexpr double kGainErrorDb = 1.5;
constexpr double kClearlyMore = 1.1;

/// The standard deviation of the power in frames of 50 ms, over its mean.
double modulation(ConstSamples x, double rateHz) {
  const size_t size = framesIn(0.05, rateHz);
  double frames = 0, total = 0, squares = 0;
  for (size_t start = 0; start + size <= x.size(); start += size, ++frames) {
    const double power = energy(x.subspan(start, size));
    total += power;
    squares += power * power;
  }
  return total > 0 ? std::sqrt(std::max(0.0, frames * squares / (total * total) - 1)) : 0;
}

}  // namespace

Signal cancelBlindly(ConstSamples left, ConstSamples right, double rateHz) {
  const auto [quieter, louder] = std::ranges::minmax({left, right}, {}, energy);
  const auto reach = static_cast<std::ptrdiff_t>(framesIn(kMostDelaySeconds, rateHz));
  std::pair<double, std::ptrdiff_t> best{0, 0};
  for (std::ptrdiff_t lag = -reach; lag <= reach; ++lag)
    best = std::max(best, {correlationAt(louder, quieter, lag), lag});
  const Signal other = excerpt(quieter, best.second, louder.size());
  const double gain =
      std::min(std::sqrt(energy(louder) / (energy(quieter) + 1e-300)), dbToGain(kMostGainDb));

  const auto joined = [&other, own = louder](double weight) {
    Signal x(own.begin(), own.end());
    addAlong(x, other, static_cast<float>(weight), static_cast<float>(weight));
    return x;
  };
  Signal mean = joined(gain), difference = joined(-gain * dbToGain(-kGainErrorDb));
  scale(mean, 0.5);
  return modulation(difference, rateHz) > kClearlyMore * modulation(mean, rateHz) ? difference
                                                                                  : mean;
}

}  // namespace earshot
