#include "predict/words.h"

#include "dsp/interpolate.h"
#include "predict/words_fit.h"

namespace earshot {
namespace {

/// The mildest audiogram behind the listening tests' HASPI scores, as a four-frequency average.
constexpr double kMildestFittedDbHl = 22.5;

constexpr double kAmplyAudible = 0.4;

double percentOn(const WordsCurve& curve, double haspi) {
  const double x = (haspi - kHaspiOfSilence) / (kHaspiOfPerfection - kHaspiOfSilence);
  if (x <= 0 || x >= 1) return x <= 0 ? 0 : 100;
  return 100 / (1 + std::exp(-curve.slope * std::log(x / (1 - x)) - curve.offset));
}

Words withSpread(double percent) {
  return {percent, interpolate(kSpreadAtPercent, kSpreadLowPercent, percent),
          interpolate(kSpreadAtPercent, kSpreadHighPercent, percent)};
}

}  // namespace

Words wordsUnderstood(double haspi, const Audiogram& audiogram, double audibleShare) {
  const double impaired = percentOn(kImpairedCurve, haspi);
  const double typical = std::max(impaired, percentOn(kTypicalCurve, haspi));
  const double loss =
      std::clamp(audiogram.sensorineural().averageDbHl() / kMildestFittedDbHl, 0.0, 1.0);
  const double percent =
      std::min(std::lerp(typical, impaired, loss),
               percentOn(kImpairedCurve, std::pow(audibleShare / kAmplyAudible, 2)));
  return withSpread(percent);
}

Words wordsFromSii(double sii) {
  // Half the words at −2.92 dB SNR and 11% more for each dB, as for `kTypicalCurve`. In noise
  // shaped like speech the index is 0.466 at 0 dB, and rises by 1 in 30 dB.
  constexpr double kMiddle = 0.466 - 2.92 / 30, kSlope = 4 * 0.11 * 30;
  const auto logistic = [](double x) { return 1 / (1 + std::exp(kSlope * (kMiddle - x))); };
  return withSpread(100 * (logistic(sii) - logistic(0)) / (logistic(1) - logistic(0)));
}

}  // namespace earshot
