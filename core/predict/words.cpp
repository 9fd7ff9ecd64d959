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

}  // namespace

Words withSpread(double percent) {
  return {percent, interpolate(kSpreadAtPercent, kSpreadLowPercent, percent),
          interpolate(kSpreadAtPercent, kSpreadHighPercent, percent)};
}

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

}  // namespace earshot
