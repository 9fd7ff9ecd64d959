#include "predict/cancellation.h"

#include <tuple>

namespace earshot {
namespace {

constexpr double kMostDelaySeconds = 0.001, kMostGainDb = 20;

/// The standard deviations of the errors, which grow with what is asked of the ear.
double delayErrorSeconds(double delaySeconds) {
  return std::numbers::sqrt2 * 65e-6 * (1 + std::abs(delaySeconds) / 1.6e-3);
}
double gainErrorDb(double gainDb) {
  return std::numbers::sqrt2 * 1.5 * (1 + std::pow(std::abs(gainDb) / 13, 1.6));
}

double onGrid(size_t index, size_t count, double most) {
  return std::lerp(-most, most, static_cast<double>(index) / static_cast<double>(count - 1));
}

}  // namespace

Cancellation::Cancellation(double centreHz) {
  const double omega = 2 * kPi * centreHz;
  for (size_t i = 0; i < kDelayGroups * kLanes; ++i) {
    const double delay = onGrid(i, kDelayGroups * kLanes, kMostDelaySeconds);
    const double kept = std::exp(-std::pow(omega * delayErrorSeconds(delay), 2) / 2);
    Delays& group = delays_[i / kLanes];
    const auto put = [i](Vec& lanes, double value) {
      lanes[i % kLanes] = static_cast<float>(2 * value);
    };
    put(group.cos, kept * std::cos(omega * delay));
    put(group.sin, kept * std::sin(omega * delay));
    put(group.doubleCos, std::pow(kept, 4) * std::cos(2 * omega * delay));
    put(group.doubleSin, std::pow(kept, 4) * std::sin(2 * omega * delay));
  }
  for (size_t i = 0; i < kGains; ++i) {
    const double db = onGrid(i, kGains, kMostGainDb), gain = dbToGain(db);
    const double spread = std::exp(std::pow(std::numbers::ln10 * gainErrorDb(db) / 20, 2) / 2);
    gains_[i] = {static_cast<float>(spread * gain), static_cast<float>(spread / gain),
                 static_cast<float>(std::pow(spread, 4) * gain * gain),
                 static_cast<float>(std::pow(spread, 4) / (gain * gain))};
  }
}

Cancellation::Expansion Cancellation::expand(const Covariances& c) const noexcept {
  const Covariances flipped = transposed(c);
  const Vec left = c[0] + flipped[0], right = c[1] + flipped[1];
  Expansion terms;
  for (size_t i = 0; i < kGains; ++i)
    terms.powers[i] = gains_[i].leftSquared * c[0][0] + gains_[i].rightSquared * c[1][1] + left[1];
  for (size_t g = 0; g < kDelayGroups; ++g) {
    const Delays& d = delays_[g];
    terms.withLeft[g] = left[2] * d.cos + left[3] * d.sin;
    terms.withRight[g] = right[2] * d.cos + right[3] * d.sin;
    terms.cross[g] = 2 * (c[2][2] + c[3][3]) + (c[2][2] - c[3][3]) * d.doubleCos +
                     (c[2][3] + c[3][2]) * d.doubleSin;
  }
  return terms;
}

Listening Cancellation::best(const SegmentCovariances& sums) const noexcept {
  // With one ear silent there is nothing to cancel, and turning the other down would seem a merit.
  if (std::min(sums.yy[0][0], sums.yy[1][1]) < 1e-30F) return {};
  const Expansion x = expand(sums.xx), y = expand(sums.yy);
  const auto merits = [&](size_t gain, size_t group) {
    return x.at(gains_[gain], gain, group) / y.at(gains_[gain], gain, group);
  };
  // The search keeps only each gain's maximum; the best gain's delays are then gone over again.
  size_t bestGain = 0, bestDelay = 0;
  float highest = 0;
  for (size_t gain = 0; gain < kGains; ++gain) {
    Vec most{};
#pragma GCC unroll 5
    for (size_t group = 0; group < kDelayGroups; ++group) most = max(most, merits(gain, group));
    const float top = std::max({most[0], most[1], most[2], most[3]});
    if (top > highest) std::tie(highest, bestGain) = std::pair(top, gain);
  }
  highest = 0;
  for (size_t group = 0; group < kDelayGroups; ++group) {
    const Vec four = merits(bestGain, group);
    for (size_t lane = 0; lane < kLanes; ++lane) {
      if (four[lane] > highest)
        std::tie(highest, bestDelay) = std::pair(four[lane], group * kLanes + lane);
    }
  }
  const auto there = [&](const Expansion& terms) {
    return terms.at(gains_[bestGain], bestGain, bestDelay / kLanes)[bestDelay % kLanes];
  };
  return {there(x), there(y), there(expand(sums.xy))};
}

}  // namespace earshot
