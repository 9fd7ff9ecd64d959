#include "trial/preference_search.h"

namespace earshot {
namespace {

/// The step that Caswell-Midwinter and Whitmer (2019) advise for fine tuning.
constexpr double kSpacingDb = 3;
constexpr size_t kSide = 1 + 2 * static_cast<size_t>(PreferenceSearch::kRangeDb / kSpacingDb);
constexpr double kPriorDb = 9;

/// The listener that is assumed: the scale of the noise, the difference within which neither
/// fitting is preferred, and how often an answer is a guess.
constexpr double kNoiseDb = 1.5, kTieDb = 0.5, kLapse = 0.06;

/// A pair differs by enough to be heard, and by less than makes both sound wrong.
constexpr double kLeastApartDb = 4, kMostApartDb = 13;
constexpr double kReachDb = 9;
constexpr size_t kPairsDrawn = 64, kSampleSize = 96;

double chanceOver(double advantageDb) { return 1 / (1 + std::exp(-advantageDb / kNoiseDb)); }
double withLapses(double chance) { return (1 - kLapse) * chance + kLapse / 2; }
double entropy(double p) { return -p * std::log(p) - (1 - p) * std::log(1 - p); }

double settingAt(size_t step) {
  return kSpacingDb * static_cast<double>(step % kSide) - PreferenceSearch::kRangeDb;
}

size_t nearest(const Goldilocks& setting) {
  size_t index = 0;
  for (const double db : {setting.loudnessDb, setting.fullnessDb, setting.crispnessDb}) {
    const double step = std::round((db + PreferenceSearch::kRangeDb) / kSpacingDb);
    index = kSide * index + static_cast<size_t>(std::clamp(step, 0.0, kSide - 1.0));
  }
  return index;
}

}  // namespace

PreferenceSearch::PreferenceSearch(const Fitting& start, const std::array<GainCap, kEars>& caps,
                                   std::uint32_t seed)
    : grid_(kSide * kSide * kSide), random_(seed) {
  const std::array startsDb{bandGainsOf(start.left), bandGainsOf(start.right)};
  for (size_t i = 0; i < grid_.size(); ++i) {
    auto& [setting, heardDb, belief] = grid_[i];
    setting = {settingAt(i / kSide / kSide), settingAt(i / kSide), settingAt(i)};
    const double away = std::hypot(setting.loudnessDb, setting.fullnessDb, setting.crispnessDb);
    belief = std::exp(-away * away / (2 * kPriorDb * kPriorDb));
    for (size_t ear = 0; ear < kEars; ++ear) {
      BandGains gainsDb = startsDb[ear];
      for (size_t band = 0; band < kAidBands; ++band)
        gainsDb[band] += setting.changeDb(kAidBandHz[band]);
      const double overDb = caps[ear].overDb(gainsDb);
      for (size_t band = 0; band < kAidBands; ++band)
        heardDb[band] += caps[ear].heardDb(gainsDb[band], overDb) / kEars;
    }
  }
  choosePair();
}

double PreferenceSearch::distanceDb(size_t a, size_t b) const {
  double squares = 0;
  for (size_t band = 0; band < kAidBands; ++band) {
    const double db = grid_[a].heardDb[band] - grid_[b].heardDb[band];
    squares += db * db;
  }
  return std::sqrt(squares / kAidBands);
}

void PreferenceSearch::answer(Choice choice) {
  for (size_t i = 0; i < grid_.size(); ++i) {
    const double advantageDb = distanceDb(i, second_) - distanceDb(i, first_);
    const double first = chanceOver(advantageDb - kTieDb);
    const double second = chanceOver(-advantageDb - kTieDb);
    const std::array chances{first, second, 1 - first - second};
    grid_[i].belief *= withLapses(chances[static_cast<size_t>(choice)]);
  }
  choosePair();
}

Goldilocks PreferenceSearch::estimate() const {
  Goldilocks sum;
  double total = 0;
  for (const auto& [setting, heardDb, belief] : grid_) {
    sum.loudnessDb += belief * setting.loudnessDb;
    sum.fullnessDb += belief * setting.fullnessDb;
    sum.crispnessDb += belief * setting.crispnessDb;
    total += belief;
  }
  return {sum.loudnessDb / total, sum.fullnessDb / total, sum.crispnessDb / total};
}

/// Evenly spaced along the beliefs' running sum.
std::vector<size_t> PreferenceSearch::sampleOfBeliefs() {
  double total = 0;
  for (const Hypothesis& hypothesis : grid_) total += hypothesis.belief;
  std::vector<size_t> sample;
  double due = uniform();
  for (size_t i = 0; i < grid_.size(); ++i) {
    due += kSampleSize * grid_[i].belief / total;
    while (due >= 1) {
      sample.push_back(i);
      due -= 1;
    }
  }
  return sample;
}

void PreferenceSearch::choosePair() {
  const std::vector<size_t> sample = sampleOfBeliefs();
  const Goldilocks centre = estimate();
  double best = -std::numeric_limits<double>::max();
  for (size_t draw = 0; draw < kPairsDrawn; ++draw) {
    const Goldilocks reach{kReachDb * random_(), kReachDb * random_(), kReachDb * random_()};
    const auto towards = [&](double sign) {
      return nearest({centre.loudnessDb + sign * reach.loudnessDb,
                      centre.fullnessDb + sign * reach.fullnessDb,
                      centre.crispnessDb + sign * reach.crispnessDb});
    };
    const size_t first = towards(1), second = towards(-1);
    double meanChance = 0, meanEntropy = 0;
    for (const size_t i : sample) {
      const double chance = withLapses(chanceOver(distanceDb(i, second) - distanceDb(i, first)));
      meanChance += chance / static_cast<double>(sample.size());
      meanEntropy += entropy(chance) / static_cast<double>(sample.size());
    }
    // Under a tight cap no pair may be far enough apart, so that only counts against it.
    const double apartDb = distanceDb(first, second);
    const double worth = entropy(meanChance) - meanEntropy -
                         std::abs(apartDb - std::clamp(apartDb, kLeastApartDb, kMostApartDb));
    if (worth <= best) continue;
    best = worth;
    first_ = first;
    second_ = second;
  }
}

}  // namespace earshot
