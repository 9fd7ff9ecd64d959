#include "predict/excitation.h"

#include "dsp/gammatone.h"
#include "listener/level.h"
#include "predict/hair_cells.h"

namespace earshot {
namespace {

/// At full gain.
constexpr double kExponent = 0.2, kOffset = 4.13, kThreshold = 2.065;
constexpr double kSonesPerUnit = 0.0617;
/// The excitation of 100 dB, where the cochlea's gain no longer matters.
constexpr double kPassive = 1e10;
constexpr double kMostGainLossDb = 65, kMostBroadeningDb = 50;

/// Even a normal cochlea has less gain below 500 Hz.
double normalGainDb(double hz) {
  static constexpr auto kHz =
      std::to_array<double>({50, 63, 80, 100, 125, 160, 200, 250, 315, 400, 500});
  static constexpr auto kDb = std::to_array<double>(
      {-24.31, -20.3, -15.32, -11.98, -8.82, -6.19, -4.28, -2.6, -1.58, -0.77, 0});
  return interpolate(kHz, kDb, hz);
}

/// The rounded-exponential filter's p, at 51 dB per ERB.
double normalSlope(double hz) { return 4 * hz / erbHz(hz); }

}  // namespace

double outerAndMiddleEarDb(double hz) {
  static constexpr auto kHz = std::to_array<double>(
      {20,   25,   31.5, 40,   50,   63,   80,    100,   125,   160,   200,   250,   315,
       400,  500,  630,  750,  800,  1000, 1250,  1500,  1600,  2000,  2500,  3000,  3150,
       4000, 5000, 6000, 6300, 8000, 9000, 10000, 11200, 12500, 14000, 15000, 16000, 20000});
  // The sum of the two columns of the standard's table 1.
  static constexpr auto kDb = std::to_array<double>(
      {-39.6, -32,  -25.85, -21.4, -18.5, -15.9, -14.1, -12.4, -10.9, -9.3,  -7.8,  -6.5,  -4.8,
       -3.2,  -2.1, -0.8,   -0.2,  0,     0,     -1.3,  -0.2,  0.5,   3.5,   6.4,   8,     8.2,
       7.6,   3.7,  -2.1,   -3.8,  -10.4, -11.7, -11.7, -10.8, -10.1, -16.2, -25.8, -29.8, -43});
  static_assert(kDb.size() == kHz.size());
  return interpolate(kHz, kDb, hz);
}

LoudnessLaw::LoudnessLaw(double gainDb)
    : gain(dbToGain(2 * gainDb)), exponent(kExponent), offset(kOffset) {
  const auto growth = [this](double amplified) {
    return std::pow(amplified + offset, exponent) - std::pow(offset, exponent);
  };
  const double atThreshold = growth(kThreshold), atTop = growth(kPassive);
  for (int step = 0; step < 12 && gainDb < 0; ++step) {
    exponent = std::log(atTop + std::pow(offset, exponent)) / std::log(gain * kPassive + offset);
    offset =
        (offset + kThreshold / 2) * std::pow(growth(kThreshold) / atThreshold, 1 / (1 - exponent)) -
        kThreshold / 2;
  }
}

double LoudnessLaw::operator()(double excitation) const {
  if (excitation > kPassive) return kSonesPerUnit * std::pow(excitation / 1.0707, kExponent);
  const double amplified = gain * excitation;
  const double faint = std::min(2 * amplified / (amplified + kThreshold), 1.0);
  return kSonesPerUnit * faint * std::sqrt(faint) *
         (std::pow(amplified + offset, exponent) - std::pow(offset, exponent));
}

ExcitationModel::ExcitationModel(const Params& params, const Audiogram& audiogram)
    : binsHz_(params.bins), earGains_(params.bins), binHz_(params.binHz) {
  const Audiogram cochlea = audiogram.sensorineural();
  for (size_t bin = 0; bin < params.bins; ++bin) {
    const double hz = static_cast<double>(bin) * binHz_;
    binsHz_[bin] = static_cast<float>(hz);
    if (hz < 20) continue;
    const double conductionDb =
        audiogram.airBoneGapsDb.empty() ? 0 : cochlea.at(hz) - audiogram.at(hz);
    earGains_[bin] =
        static_cast<float>(dbToGain(2 * (kPascalDbSpl + outerAndMiddleEarDb(hz) + conductionDb)));
  }
  const auto count =
      static_cast<size_t>((params.lastCam - params.firstCam) / params.stepCam + 1.01);
  for (size_t i = 0; i < count; ++i) {
    const double hz = hzAtCam(params.firstCam + static_cast<double>(i) * params.stepCam);
    const double outerDb =
        std::min(mooreOuterLossDb(audiogram, hz), kMostGainLossDb + normalGainDb(hz));
    const double innerDb = std::max(cochlea.at(hz) - outerDb, 0.0);
    places_.push_back(
        {static_cast<float>(hz), static_cast<float>(params.sharpening * normalSlope(hz)),
         static_cast<float>(broadening(std::min(outerDb, kMostBroadeningDb)) - 1),
         static_cast<float>(dbToGain(-2 * innerDb)), LoudnessLaw(normalGainDb(hz) - outerDb)});
  }
}

Signal ExcitationModel::excitation(ConstSamples spectrum, double gain) const {
  const size_t bins = binsHz_.size();
  Signal power(bins), lowerWidths(bins);
  std::vector<double> below(bins + 1);
  for (size_t k = 0; k < bins; ++k) {
    const double value = gain * earGains_[k] * spectrum[k];
    power[k] = value > 1e-12 ? static_cast<float>(value) : 0;
    below[k + 1] = below[k] + power[k];
  }
  // A filter's lower side widens with the level in the ERB around each component.
  for (size_t k = 0; k < bins; ++k) {
    const auto reach = static_cast<size_t>(erbHz(binsHz_[k]) / 2 / binHz_);
    lowerWidths[k] =
        static_cast<float>(below[std::min(k + reach + 1, bins)] - below[k - std::min(k, reach)]);
  }
  for (size_t k = 0; k < bins; k += kLanes) {
    const Vec db = kDbPerOctave / 2 * log2(max(load(&lowerWidths[k]), splat(1e-12F)));
    const Vec narrowing = 1.0F - static_cast<float>(0.35 / normalSlope(1000)) * (db - 51);
    store(&lowerWidths[k], 1.0F / max(narrowing, splat(0.005F)));
  }

  Signal pattern(places_.size());
  for (size_t i = 0; i < places_.size(); ++i) {
    const auto& [hz, slope, extraWidth, attenuation, law] = places_[i];
    // Further up than this, the filter is more than 150 dB down.
    constexpr float kFar = 40;
    const double topHz = hz * (1 + std::min(kFar * (1 + extraWidth) / slope, 4.0F));
    const size_t end = std::min(static_cast<size_t>(topHz / binHz_), bins);
    Vec total{};
    for (size_t k = 0; k < end; k += kLanes) {
      const Vec awayHz = load(&binsHz_[k]) - hz;
      const Vec width = (awayHz > 0 ? splat(1) : load(&lowerWidths[k])) + extraWidth;
      const Vec pg = min(slope / hz * abs(awayHz) / width, splat(kFar));
      total += load(&power[k]) * (1.0F + pg) * exp2(-std::numbers::log2e_v<float> * pg);
    }
    pattern[i] = attenuation * sum(total);
  }
  return pattern;
}

Signal ExcitationModel::specificLoudness(ConstSamples spectrum, double gain) const {
  Signal pattern = excitation(spectrum, gain);
  for (size_t i = 0; i < pattern.size(); ++i)
    pattern[i] = static_cast<float>(places_[i].law(pattern[i]));
  return pattern;
}

}  // namespace earshot
