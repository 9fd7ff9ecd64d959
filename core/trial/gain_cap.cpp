#include "trial/gain_cap.h"

#include "trial/controls.h"

namespace earshot {
namespace {

constexpr double kToneCrestDb = 3;
/// The range of a fitting's maximum output.
constexpr double kLeastOutputDbSpl = 70, kMostOutputDbSpl = 140;

/// Adding zero turns −0, which JSON cannot hold, into 0.
double tenths(double db) { return std::round(10 * db) / 10 + 0.0; }

double clippedSpeechGainDb(BandGains gainsDb, double mostGainDb) {
  for (double& db : gainsDb) db = std::min(db, mostGainDb);
  return speechGainDb(gainsDb);
}

}  // namespace

GainCap GainCap::around(const EarFitting& comfortable, const Params& params) {
  const double mostDb =
      clippedSpeechGainDb(bandGainsOf(comfortable), params.mostGainDb) + params.headroomDb;
  return {params.mostGainDb, mostDb,
          std::clamp(kMediumDbSpl + params.sceneExcessDb + mostDb + kCrestDb - kToneCrestDb,
                     kLeastOutputDbSpl, kMostOutputDbSpl)};
}

double GainCap::overDb(const BandGains& gainsDb) const {
  return std::max(0.0, clippedSpeechGainDb(gainsDb, mostGainDb) - mostSpeechGainDb);
}

EarFitting GainCap::operator()(EarFitting fitting) const {
  fitting.maxOutputDbSpl = tenths(std::min(fitting.maxOutput(), mostOutputDbSpl));
  const double lowerDb = overDb(bandGainsOf(fitting));
  changeGains(fitting, [&](double /*hz*/, double db) { return tenths(heardDb(db, lowerDb)); });
  return fitting;
}

}  // namespace earshot
