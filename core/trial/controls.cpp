#include "trial/controls.h"

#include "aid/bands.h"
#include "fit/prescriptions.h"
#include "listener/presets.h"

namespace earshot {
namespace {

/// From −1 at 250 Hz to 1 at 4 kHz.
double height(double hz) { return std::clamp(std::log2(hz / 1000) / 2, -1.0, 1.0); }

/// The same fitting, with a point wherever a control's curve may bend.
EarFitting withAidBands(const EarFitting& start) {
  EarFitting fitting = start;
  std::vector<double>& hz = fitting.frequenciesHz;
  hz.append_range(kAidBandHz);
  std::ranges::sort(hz);
  hz.erase(std::ranges::unique(hz).begin(), hz.end());
  const auto resample = [&](std::vector<double>& values) {
    std::vector<double> result(hz.size());
    std::ranges::transform(hz, result.begin(), [&](double f) { return start.at(values, f); });
    values = std::move(result);
  };
  resample(fitting.gainsDb);
  if (fitting.compression) {
    Compression& c = *fitting.compression;
    for (auto* values : {&c.softGainsDb, &c.loudGainsDb, &c.thresholdsDbSpl}) resample(*values);
  }
  return fitting;
}

double meanGainDb(const EarFitting& fitting) {
  double total = 0;
  for (const double hz : {500, 1000, 2000, 4000}) total += fitting.at(fitting.gainsDb, hz);
  return total / 4;
}

/// One rule's fittings for no loss and for N1 to N7, along their mean gain.
class Family {
 public:
  struct Gains {
    double mediumDb, softStepDb, loudStepDb;
  };

  explicit Family(std::string_view rule) {
    for (const Preset& preset : presets()) {
      if (preset.name != "normal" && !preset.name.starts_with('N')) continue;
      fittings_.push_back(prescriptionNamed(rule).fit(preset.listener.left));
      meansDb_.push_back(meanGainDb(fittings_.back()));
    }
  }

  /// Beyond its ends, only the level changes.
  Gains at(double meanDb, double hz) const {
    std::vector<double> medium, soft, loud;
    for (const EarFitting& fitting : fittings_) {
      const std::optional<Compression>& c = fitting.compression;
      medium.push_back(fitting.at(fitting.gainsDb, hz));
      soft.push_back(c ? fitting.at(c->softGainsDb, hz) - medium.back() : 0);
      loud.push_back(c ? medium.back() - fitting.at(c->loudGainsDb, hz) : 0);
    }
    const double beyondDb = meanDb - std::clamp(meanDb, meansDb_.front(), meansDb_.back());
    return {interpolate(meansDb_, medium, meanDb) + beyondDb, interpolate(meansDb_, soft, meanDb),
            interpolate(meansDb_, loud, meanDb)};
  }

 private:
  std::vector<EarFitting> fittings_;
  std::vector<double> meansDb_;
};

/// Compression neither turns into expansion nor passes the ratio of infinity.
double steppedDb(double stepDb, double changeDb) {
  return std::clamp(stepDb + changeDb, std::min(stepDb, 0.0), kLoudDbSpl - kMediumDbSpl);
}

}  // namespace

double Goldilocks::changeDb(double hz) const {
  const double x = height(hz);
  return loudnessDb + (x < 0 ? -x * fullnessDb : x * crispnessDb);
}

EarFitting Goldilocks::operator()(const EarFitting& start) const {
  EarFitting fitting = withAidBands(start);
  changeGains(fitting, [this](double hz, double db) { return db + changeDb(hz); });
  return fitting;
}

EarFitting Wheels::operator()(const EarFitting& start) const {
  static const Family kLinear("nal-rp"), kCompressive("camfit");
  const Family& family = start.compression ? kCompressive : kLinear;
  const double startDb = meanGainDb(start);
  EarFitting fitting = withAidBands(start);
  for (std::size_t i = 0; i < fitting.gainsDb.size(); ++i) {
    const double hz = fitting.frequenciesHz[i], before = fitting.gainsDb[i];
    const Family::Gains from = family.at(startDb, hz), to = family.at(startDb + loudnessDb, hz);
    const double after = before + to.mediumDb - from.mediumDb + tiltDb * height(hz);
    fitting.gainsDb[i] = after;
    if (!fitting.compression) continue;
    double &soft = fitting.compression->softGainsDb[i], &loud = fitting.compression->loudGainsDb[i];
    soft = after + steppedDb(soft - before, to.softStepDb - from.softStepDb);
    loud = after - steppedDb(before - loud, to.loudStepDb - from.loudStepDb);
  }
  return fitting;
}

}  // namespace earshot
