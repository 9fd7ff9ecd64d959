#include <gtest/gtest.h>

#include "support/ears.h"
#include "support/player.h"
#include "support/sounds.h"
#include "trial/controls.h"
#include "trial/gain_cap.h"

namespace earshot {
namespace {

using enum Engine::Use;

Fitting bothEarsAt(double gainDb) { return {{{1000}, {gainDb}}, {{1000}, {gainDb}}}; }

/// The level of each millisecond of a 1 kHz tone.
std::vector<double> toneLevelsDb(ConstSamples x, double rateHz) {
  const size_t period = framesIn(0.001, rateHz);
  std::vector<double> levels;
  for (size_t start = 0; start + period <= x.size(); start += period)
    levels.push_back(levelDbSpl(x.subspan(start, period)));
  return levels;
}

TEST(TrialEngine, OwnLossGetsAllTheGainAndSimulatedLossKeepsTheGuard) {
  const Signal x = tone(1000, 55, 2, 16000);
  const auto gainDb = [&](Engine::Use use) {
    Player player(16000, PathDesign::of(16000, {}, bothEarsAt(25)), false, use);
    return levelDbSpl(during(player.play(x)[0], 1.5, 2, 16000)) - 55;
  };
  EXPECT_NEAR(gainDb(kTrialOfOwnLoss), 25, 0.1);
  EXPECT_LT(gainDb(kTrialOfSimulatedLoss), 6);
}

TEST(TrialEngine, AStepOfAControlIsCompleteWithin35Ms) {
  for (const double rateHz : {16000, 48000, 96000}) {
    for (const Engine::Use use : {kTrialOfOwnLoss, kTrialOfSimulatedLoss}) {
      const auto loss = use == kTrialOfOwnLoss ? std::nullopt : std::optional(preset("N2"));
      const Signal x = tone(1000, 65, 1.2, rateHz);
      const auto levelsAcross = [&](double fromDb, double toDb) {
        Player player(rateHz, PathDesign::of(rateHz, loss, bothEarsAt(fromDb)), false, use);
        player.play(x);
        if (toDb != fromDb)
          player.engine.paths().change(PathDesign::of(rateHz, loss, bothEarsAt(toDb)));
        return toneLevelsDb(player.play(during(x, 0, 0.3, rateHz))[0], rateHz);
      };
      // The simulator's output ripples, so it is set against one that had the new gain all along.
      const auto stepped = levelsAcross(1, 4), steady = levelsAcross(4, 4);
      EXPECT_LT(stepped[0], steady[0] - 2.8);
      for (size_t ms = 35; ms < stepped.size(); ++ms)
        ASSERT_NEAR(stepped[ms], steady[ms], 0.1) << ms << " ms at " << rateHz;
    }
  }
}

TEST(TrialEngine, TurningAControlMakesNoClick) {
  constexpr double kRateHz = 16000;
  const EarFitting start = prescribed("camfit", preset("N3")).left;
  const Signal x = excerpt(tone(250, 55, 2, kRateHz), 16, framesIn(1.2, kRateHz));
  for (const auto& loss : {std::optional<Listener>(), std::optional(preset("N3"))}) {
    const auto design = [&](const EarFitting& ear) {
      return PathDesign::of(kRateHz, loss, Fitting{ear, ear});
    };
    Player player(kRateHz, design(start), false, loss ? kTrialOfSimulatedLoss : kTrialOfOwnLoss);
    Signal before = player.play(x)[0];
    for (const EarFitting& next : {Goldilocks{3, 0, 0}(start), Goldilocks{3, -12, 12}(start),
                                   Wheels{-15, 0}(start), Wheels{9, -6}(start), start}) {
      player.engine.paths().change(design(next));
      const Signal after = player.play(x)[0];
      const float steady = std::max(splatter(during(before, 1, 1.2, kRateHz)),
                                    splatter(during(after, 1, 1.2, kRateHz)));
      const Signal across = joined(excerpt(before, std::ssize(before) - 100, 100), after);
      EXPECT_LT(splatter(across), std::max(2 * steady, 1e-3F * peak(across)));
      before = after;
    }
  }
}

TEST(TrialEngine, ALargeRiseFadesUpEvenWhenItComesInSteps) {
  const Signal x = tone(1000, 50, 2, 16000);
  for (const double stepDb : {30.0, 3.0}) {
    Player player(16000, PathDesign::of(16000, {}, bothEarsAt(0)), false, kTrialOfOwnLoss);
    player.play(x);
    double gainDb = 0;
    player.betweenCalls = [&] {
      if (gainDb >= 30) return;
      gainDb += stepDb;
      player.engine.paths().change(PathDesign::of(16000, {}, bothEarsAt(gainDb)));
    };
    const auto levels = toneLevelsDb(player.play(x)[0], 16000);
    for (size_t ms = 0; ms < levels.size(); ++ms)
      ASSERT_LT(levels[ms], 50 + 6.2 + 0.02 * static_cast<double>(ms)) << ms;
    EXPECT_NEAR(levels.back(), 80, 0.1);
  }
}

TEST(TrialEngine, TheHeadroomTakesTheLoudestFittingWithoutLimiting) {
  constexpr double kRateHz = 16000;
  const EarFitting comfortable = prescribed("nal-r", preset("N3")).left;
  const GainCap cap = GainCap::around(comfortable, {});
  const double volumeDb = Engine::volumeForOutputDb(cap.mostOutputDbSpl);
  const Signal x = noise(65, 2, kRateHz);
  const auto levelWith = [&](const EarFitting& ear, const Signal& sound) {
    Player player(kRateHz, PathDesign::of(kRateHz, {}, Fitting{ear, ear}), false, kTrialOfOwnLoss);
    player.engine.setVolumeDb(static_cast<float>(volumeDb));
    const Signal heard = player.play(sound)[0];
    return std::pair(levelDbSpl(during(heard, 1.5, 2, kRateHz)) - volumeDb, peak(heard));
  };
  const Signal talk = speech(65, 2, kRateHz);
  const EarFitting louder = cap(Goldilocks{12, 0, 0}(comfortable));
  EXPECT_NEAR(levelWith(louder, talk).first - levelWith(comfortable, talk).first, 12, 0.3);

  // Whatever comes in, the aid's own limiter acts before the last one has to.
  const auto [level, most] = levelWith(louder, atLevel(x, 100));
  EXPECT_LT(level, cap.mostOutputDbSpl);
  EXPECT_LE(most / dbSplToPascals(Engine::kFullScaleDbSpl), Engine::kCeiling * 1.001);
}

}  // namespace
}  // namespace earshot
