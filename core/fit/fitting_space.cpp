#include "fit/fitting_space.h"

#include "fit/prescriptions.h"

namespace earshot {
namespace {

/// A ratio of 15, which is as good as a limiter.
constexpr float kMostCompressionDb = 14;
constexpr double kCompressionThresholdDbSpl = 25;

/// How much the departure from the prescription may change between neighbouring frequencies.
constexpr float kSteepestDb = 11.7F;

/// Gain that takes a threshold past the edge of typical hearing only masks the other frequencies.
constexpr double kTypicalDbHl = 15;

}  // namespace

FittingSpace::FittingSpace(const Objective& objective, const Audiogram& audiogram,
                           const Compression& speed)
    : restrained_(objective.restrained),
      compressive_(objective.compressive && audiogram.hasLoss()),
      attackMs_(speed.attackMs),
      releaseMs_(speed.releaseMs),
      prescription_(prescriptionNamed(objective.compressive ? "camfit" : "nal-r").fit(audiogram)) {
  const auto at = [&](const std::vector<double>& gains, size_t point) {
    return static_cast<float>(prescription_.at(gains, kFrequenciesHz[point]));
  };
  for (size_t i = 0; i < kPoints; ++i) start_[i] = at(prescription_.gainsDb, i);
  mostGainsDb_.fill(kMostGainDb);
  if (restrained_) capGains(audiogram);
  if (!prescription_.compression) return;
  Compression& compression = *prescription_.compression;
  compression.attackMs = attackMs_;
  compression.releaseMs = releaseMs_;
  for (size_t i = 0; i < kPoints; ++i) {
    start_[kSoft + i] = at(compression.softGainsDb, i) - start_[i];
    start_[kLoud + i] = start_[i] - at(compression.loudGainsDb, i);
  }
}

/// Each cap also holds down its neighbours, so that it never makes the departure too steep.
void FittingSpace::capGains(const Audiogram& audiogram) {
  for (size_t i = 0; i < kPoints; ++i) {
    const auto usefulDb = static_cast<float>(audiogram.at(kFrequenciesHz[i]) - kTypicalDbHl);
    for (size_t j = 0; j < kPoints; ++j) {
      const auto apart = static_cast<float>(std::max(i, j) - std::min(i, j));
      const float departureDb = std::max(0.0F, usefulDb - start_[i]) + apart * kSteepestDb;
      mostGainsDb_[j] = std::min(mostGainsDb_[j], start_[j] + departureDb);
    }
  }
}

EarFitting FittingSpace::fittingAt(const Parameters& parameters) const {
  const auto curve = [&](size_t first, float sign) {
    std::vector<double> gains(kPoints);
    for (size_t i = 0; i < kPoints; ++i)
      gains[i] = std::round(10.0 * (parameters[i] + sign * parameters[first + i])) / 10;
    return gains;
  };
  EarFitting result{{kFrequenciesHz.begin(), kFrequenciesHz.end()}, curve(0, 0)};
  if (compressive_) {
    result.compression =
        Compression{curve(kSoft, 1), curve(kLoud, -1),
                    std::vector(kPoints, kCompressionThresholdDbSpl), attackMs_, releaseMs_};
  }
  result.maxOutputDbSpl = result.maxOutput();
  return result;
}

FittingSpace::Parameters FittingSpace::constrained(Parameters parameters) const {
  constexpr auto kMostDb = static_cast<float>(kMostGainDb);
  for (size_t i = 0; i < kPoints; ++i) {
    float& gain = parameters[i];
    if (restrained_ && i > 0) {
      const float parallel = start_[i] + parameters[i - 1] - start_[i - 1];
      gain = std::clamp(gain, parallel - kSteepestDb, parallel + kSteepestDb);
    }
    gain = std::clamp(gain, 0.0F, mostGainsDb_[i]);
    parameters[kSoft + i] =
        std::clamp(parameters[kSoft + i], 0.0F, std::min(kMostCompressionDb, kMostDb - gain));
    parameters[kLoud + i] =
        std::clamp(parameters[kLoud + i], 0.0F, std::min(kMostCompressionDb, gain));
  }
  return parameters;
}

std::vector<Limit<FittingSpace::kSize>> FittingSpace::limitsAt(const Parameters& parameters) const {
  std::vector<Limit<kSize>> limits;
  const auto keepBetween = [&](float least, float most, size_t plus,
                               std::optional<size_t> minus = {}) {
    const float value = parameters[plus] - (minus ? parameters[*minus] : 0);
    for (const float sign : {1.0F, -1.0F}) {
      Limit<kSize>& limit = limits.emplace_back();
      limit.room = sign > 0 ? most - value : value - least;
      limit.slopes[plus] = sign;
      if (minus) limit.slopes[*minus] = -sign;
    }
  };
  for (size_t i = 0; i < kPoints; ++i) {
    keepBetween(0, mostGainsDb_[i], i);
    keepBetween(0, kMostGainDb, i, kLoud + i);
    keepBetween(0, compressive_ ? kMostCompressionDb : 0, kSoft + i);
    keepBetween(0, compressive_ ? kMostCompressionDb : 0, kLoud + i);
    if (!restrained_ || i == 0) continue;
    const float slope = start_[i] - start_[i - 1];
    keepBetween(slope - kSteepestDb, slope + kSteepestDb, i, i - 1);
  }
  return limits;
}

}  // namespace earshot
