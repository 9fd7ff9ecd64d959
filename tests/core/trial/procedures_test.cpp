// Simulated listeners, with known thresholds and preferences, take the adaptive procedures.
#include <gtest/gtest.h>

#include <iostream>

#include "support/ears.h"
#include "trial/digit_track.h"
#include "trial/preference_search.h"

namespace earshot {
namespace {

bool happens(double chance, Random& random) { return (random() + 1) / 2 < chance; }

/// Near enough Gaussian, with a deviation of 1.
double bell(Random& random) { return random() + random() + random(); }

TEST(DigitTrack, FollowsThePublishedRules) {
  DigitTrack track({.triplets = 6, .startSnrDb = -12});
  std::vector<double> presented;
  for (const bool right : {false, false, true, true, false, true, false, true}) {
    ASSERT_FALSE(track.done());
    presented.push_back(track.snrDb());
    track.answer(right);
  }
  EXPECT_EQ(presented, (std::vector<double>{-12, -8, -4, -6, -8, -6, -8, -6}));
  ASSERT_TRUE(track.done());
  EXPECT_DOUBLE_EQ(track.result().thresholdDb, (-8 - 6 - 8) / 3.0);
  EXPECT_FALSE(track.result().atLimit);
}

TEST(DigitTrack, EndsAtItsLimitForSomeoneWhoHearsNothing) {
  DigitTrack track({});
  for (int presentations = 0; !track.done(); ++presentations) {
    ASSERT_LT(presentations, 40);
    track.answer(false);
  }
  EXPECT_EQ(track.result().thresholdDb, DigitTrack::kMostSnrDb);
  EXPECT_TRUE(track.result().atLimit);
}

TEST(DigitTrack, RecoversASimulatedThreshold) {
  constexpr int kRuns = 2000;
  constexpr double kSlopePerDb = 0.16, kLapse = 0.02;
  Random random(3);
  double worstBias = 0, worstSpread = 0;
  for (const double trueDb : {-15.0, -11.3, -8.0, -2.5, 4.0, 10.0}) {
    double sum = 0, squares = 0;
    for (int run = 0; run < kRuns; ++run) {
      DigitTrack track({});
      while (!track.done()) {
        const double heard = 1 / (1 + std::exp(-4 * kSlopePerDb * (track.snrDb() - trueDb)));
        track.answer(happens((1 - kLapse) * heard, random));
      }
      const double missDb = track.result().thresholdDb - trueDb;
      sum += missDb;
      squares += missDb * missDb;
    }
    worstBias = std::max(worstBias, std::abs(sum / kRuns));
    worstSpread = std::max(worstSpread, std::sqrt(squares / kRuns - sum * sum / kRuns / kRuns));
  }
  std::cout << "Digits in noise: bias " << worstBias << " dB, spread " << worstSpread << " dB\n";
  EXPECT_LT(worstBias, 0.5);
  EXPECT_LT(worstSpread, 1);
}

/// Not the listener that the search assumes: it judges at six frequencies, with Gaussian noise on
/// each fitting, and its favourite has bumps that no setting of the controls can match.
struct Chooser {
  static constexpr std::array<double, 6> kHz{250, 500, 1000, 2000, 4000, 6000};

  explicit Chooser(Random& random) {
    const Goldilocks liked{10 * random(), 10 * random(), 10 * random()};
    for (size_t i = 0; i < kHz.size(); ++i) likedDb[i] = liked.changeDb(kHz[i]) + bell(random);
  }

  double missDb(const Goldilocks& setting) const {
    double squares = 0;
    for (size_t i = 0; i < kHz.size(); ++i)
      squares += std::pow(setting.changeDb(kHz[i]) - likedDb[i], 2);
    return std::sqrt(squares / kHz.size());
  }

  PreferenceSearch::Choice choose(const PreferenceSearch::Pair& pair, Random& random) const {
    using enum PreferenceSearch::Choice;
    if (happens(0.05, random)) return happens(0.5, random) ? kFirst : kSecond;
    double leadDb = missDb(pair.second) - missDb(pair.first);
    for (int fitting = 0; fitting < 2; ++fitting) leadDb += 1.5 * bell(random);
    if (std::abs(leadDb) < 0.5) return kNeither;
    return leadDb > 0 ? kFirst : kSecond;
  }

  std::array<double, kHz.size()> likedDb{};
};

constexpr GainCap kNoCap{80, 80, 140};

TEST(PreferenceSearch, FindsASimulatedPreferenceIn25Comparisons) {
  constexpr size_t kListeners = 300;
  Random random(11);
  std::vector<double> missesDb;
  double startDb = 0, squares = 0;
  for (std::uint32_t seed = 0; seed < kListeners; ++seed) {
    const Chooser listener(random);
    PreferenceSearch search(prescribed("nal-r", preset("N3")), {kNoCap, kNoCap}, seed);
    for (int i = 0; i < 25; ++i) search.answer(listener.choose(search.pair(), random));
    missesDb.push_back(listener.missDb(search.estimate()));
    squares += missesDb.back() * missesDb.back() / kListeners;
    startDb += listener.missDb({}) / kListeners;
  }
  const auto within = std::ranges::count_if(missesDb, [](double db) { return db < 3; });
  std::cout << "Paired comparison: " << std::sqrt(squares) << " dB RMS from the preference ("
            << startDb << " at the start); " << within << " of " << kListeners << " within 3 dB\n";
  EXPECT_LT(std::sqrt(squares), 3);
  EXPECT_GT(within, 0.9 * kListeners);
}

TEST(PreferenceSearch, OffersPairsThatDifferAudiblyAfterTheCap) {
  const Fitting start = prescribed("nal-r", preset("N3"));
  const GainCap cap = GainCap::around(start.left, {.headroomDb = 6});
  PreferenceSearch search(start, {cap, cap}, 1);
  for (int i = 0; i < 25; ++i) {
    const auto [first, second] = search.pair();
    const BandGains a = bandGainsOf(cap(first(start.left))),
                    b = bandGainsOf(cap(second(start.left)));
    double squares = 0, louder = 0;
    for (size_t band = 0; band < kAidBands; ++band) {
      squares += std::pow(a[band] - b[band], 2) / kAidBands;
      louder += a[band] - b[band];
    }
    EXPECT_GT(std::sqrt(squares), 3.5) << i;
    // Someone who always wants more drives the search against the cap.
    using enum PreferenceSearch::Choice;
    search.answer(louder > 0 ? kFirst : kSecond);
  }
}

}  // namespace
}  // namespace earshot
