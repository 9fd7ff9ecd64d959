#include <gtest/gtest.h>

#include "listener/presets.h"
#include "support/ears.h"
#include "support/player.h"
#include "support/sounds.h"

namespace earshot {
namespace {

constexpr double kLiveRateHz = 16000;

PathDesign hearingOf(std::string_view name, std::string_view rule = {},
                     double rateHz = kLiveRateHz) {
  return PathDesign::of(
      rateHz, preset(name),
      rule.empty() ? std::nullopt : std::optional(prescribed(rule, preset(name))));
}

/// Plays to a player that has so far heard only silence.
double excessDb(Player& player, const Signal& talker, const Signal& background = {}) {
  player.fadeIn();
  const Channels heard = player.play(talker, background);
  const Signal scene = background.empty() ? talker : mixed(talker, background);
  return worstExcessDb(heard, delayed(scene, player.engine.delayFrames()), player.rateHz);
}

TEST(Safety, TypicalHearingIsAPureDelay) {
  for (const double rateHz : {16000, 19300, 44100, 96000}) {
    for (const bool microphone : {false, true}) {
      Player player(rateHz, {}, microphone);
      player.fadeIn();
      Signal x = joined(speech(65, 0.4, rateHz), noise(75, 0.1, rateHz));
      x.resize(framesIn(1.2, rateHz));
      x[framesIn(1, rateHz)] = 0.5F;
      EXPECT_LT(largestDifference(player.play(x)[1], delayed(x, player.engine.delayFrames())), 1e-5)
          << rateHz;
      EXPECT_FALSE(player.everTooLoud);
    }
  }
}

TEST(Safety, NoListenerOrAidIsOver6DbLouderThanTypicalHearing) {
  const Signal talk = speech(65, 2.2, kLiveRateHz);
  const Signal x = joined(talk, atLevel(talk, 90));
  for (const Preset& row : presets()) {
    for (const std::string_view rule : {"", "nal-r", "half-gain", "camfit"}) {
      Player player(kLiveRateHz, hearingOf(row.name, rule));
      player.engine.paths().setLevelMatched(rule.empty());
      EXPECT_LE(excessDb(player, x), 6) << row.name << " " << rule;
    }
  }
}

TEST(Safety, NoExtraIsOver6DbLouderThanTypicalHearing) {
  for (const double rateHz : {16000, 48000}) {
    Fitting loudest{{{1000}, {80}}, {{1000}, {80}}, {Lowering::Kind::kComposition, 1500}};
    const Signal talker = speech(80, 2.6, rateHz), faint = noise(30, 2.6, rateHz);
    size_t turn = 0;
    for (const PathDesign& design :
         {PathDesign::ofImplants(), PathDesign::of(rateHz, {}, loudest),
          hearingOf("N7", "nal-r", rateHz), hearingOf("N3", "camfit", rateHz)}) {
      for (const Signal& background : {Signal{}, faint}) {
        Player player(rateHz, design, turn % 3 == 0);
        player.engine.paths().setLevelMatched(true);
        player.engine.noiseReducer().select(Denoiser::kWiener);
        player.engine.tinnitus().set({static_cast<Tinnitus::Kind>(turn % 3), 4000, 90, true, true});
        player.engine.mixer().setLevels({kPascalDbSpl, kPascalDbSpl, kPascalDbSpl + 12, true});
        EXPECT_LE(excessDb(player, talker, background), 6) << "case " << turn++ << " at " << rateHz;
      }
    }
  }
}

TEST(Safety, RingingBesideAbruptSoundsIsNotOver6DbLouderThanTypicalHearing) {
  for (const double rateHz : {16000, 22050}) {
    Signal x;
    // The pauses pass 400 ms a few samples at a time.
    for (size_t i = 0; i < 12; ++i) {
      x = joined(x, i % 2 == 0 ? noise(90, 0.05, rateHz) : tone(130, 90, 0.0313, rateHz));
      x.resize(x.size() + framesIn(0.397, rateHz) + 13 * i);
    }
    for (const PathDesign& design :
         {hearingOf("N7", "camfit", rateHz), hearingOf("S1", "half-gain", rateHz),
          hearingOf("N2", {}, rateHz), PathDesign::ofImplants()}) {
      Player player(rateHz, design, true);
      EXPECT_LE(excessDb(player, x), 6) << rateHz;
    }
  }
}

TEST(Safety, SwitchingModesIsNeverOver6DbLouderThanTypicalHearing) {
  const std::array designs{hearingOf("N7", "nal-r"), PathDesign{}, hearingOf("N5"),
                           hearingOf("N6", "half-gain"), PathDesign::ofImplants()};
  for (const size_t callsBetween : {3U, 47U}) {
    Player player(kLiveRateHz, {});
    size_t calls = 0;
    player.betweenCalls = [&] {
      if (++calls % callsBetween != 0) return;
      player.engine.paths().change(designs[calls % designs.size()]);
      player.engine.paths().setLevelMatched(calls % 4 > 0);
    };
    EXPECT_LE(excessDb(player, speech(85, 10, kLiveRateHz)), 6) << callsBetween;
  }
}

TEST(Safety, TheWarningComesOnlyWhenSoundWouldBeTooLoud) {
  const Signal talker = speech(65, 5, kLiveRateHz), background = noise(45, 5, kLiveRateHz);
  const auto warns = [&](const PathDesign& design, bool levelMatched = false,
                         float tinnitusDbSpl = 0) {
    bool warned = false;
    for (const Signal& sound : {Signal{}, background}) {
      Player player(kLiveRateHz, design);
      player.engine.paths().setLevelMatched(levelMatched);
      player.engine.tinnitus().set({.levelDbSpl = tinnitusDbSpl, .left = tinnitusDbSpl > 0});
      player.play(talker, sound);
      warned |= player.everTooLoud;
    }
    return warned;
  };
  EXPECT_TRUE(warns(hearingOf("N7", "nal-r")));
  EXPECT_FALSE(warns({}));
  EXPECT_FALSE(warns({}, true));
  EXPECT_FALSE(warns({}, false, 60));
  EXPECT_FALSE(warns(hearingOf("N3", "nal-r")));
  EXPECT_FALSE(warns(hearingOf("N3", "camfit")));
  EXPECT_FALSE(warns(hearingOf("N3"), true));
  EXPECT_FALSE(warns(hearingOf("N3", "nal-r"), true));
  EXPECT_FALSE(warns(PathDesign::ofImplants()));
}

TEST(Safety, TheWarningEndsSoonAfterItsCause) {
  const Signal x = noise(75, 1.5, kLiveRateHz);
  for (const bool stopped : {false, true}) {
    Player player(kLiveRateHz, hearingOf("N7", "nal-r"));
    player.play(x);
    ASSERT_TRUE(player.engine.tooLoud());
    player.engine.paths().change({});
    if (stopped) player.engine.stop();
    player.play(x);
    EXPECT_FALSE(player.engine.tooLoud());
  }
}

TEST(Safety, TheGuardLeavesOrdinaryListeningAlone) {
  const Signal x = speech(65, 4, kLiveRateHz);
  for (const PathDesign& design : {hearingOf("N3"), hearingOf("N3", "nal-r"),
                                   hearingOf("N2", "camfit"), PathDesign::ofImplants()}) {
    Player player(kLiveRateHz, design);
    player.engine.tinnitus().set({.levelDbSpl = 40, .left = true});
    player.fadeIn();
    EXPECT_NEAR(levelDbSpl(player.play(x)[1]), levelDbSpl(rendered(x, kLiveRateHz, design)), 0.5);
  }
}

TEST(Safety, LevelMatchingRestoresAQuietModeByAtMost30Db) {
  const Signal x = noise(65, 4, kLiveRateHz);
  for (const char* name : {"N2", "N4"}) {
    Player player(kLiveRateHz, hearingOf(name));
    player.engine.paths().setLevelMatched(true);
    const double unmatched = levelDbSpl(throughLoss(x, kLiveRateHz, preset(name).left));
    EXPECT_NEAR(levelDbSpl(during(player.play(x)[0], 3, 4, kLiveRateHz)),
                std::min(65.0, unmatched + 30), 1)
        << name;
  }
}

TEST(Safety, AMuchQuieterModeIsLeftSlowlyEvenAcrossAPause) {
  for (const bool pause : {false, true}) {
    Player player(kLiveRateHz, hearingOf("N5"), true);
    const Signal x = noise(65, 5, kLiveRateHz);
    player.play(during(x, 0, 2, kLiveRateHz));
    if (pause) {
      player.engine.stop();
      player.play(during(x, 0, 0.3, kLiveRateHz));
    }
    player.engine.paths().change({});
    if (pause) player.engine.start(true);
    const Signal y = player.play(x)[0];
    for (int i = 0; i < 150; ++i) {
      const double seconds = i / 50.0;
      ASSERT_LT(levelDbSpl(during(y, seconds, seconds + 0.02, kLiveRateHz)), 65 - 30 + 11 * seconds)
          << seconds;
    }
    const Signal delayed =
        excerpt(x, -static_cast<std::ptrdiff_t>(player.engine.delayFrames()), x.size());
    EXPECT_NEAR(levelDbSpl(during(y, 4.5, 5, kLiveRateHz)),
                levelDbSpl(during(delayed, 4.5, 5, kLiveRateHz)), 0.01);
    EXPECT_FALSE(player.everTooLoud);
  }
}

TEST(Safety, AChangeDuringSilenceCausesNoFade) {
  Player player(kLiveRateHz, {});
  player.fadeIn();
  player.engine.paths().change({});
  player.fadeIn();
  const Signal y = player.play(noise(65, 0.5, kLiveRateHz))[0];
  EXPECT_NEAR(levelDbSpl(during(y, 0.2, 0.5, kLiveRateHz)), 65, 0.2);
}

TEST(Safety, NothingPassesTheLimitersCeiling) {
  Player player(kLiveRateHz, {});
  player.engine.setVolumeDb(40);
  const float loudest = peak(player.play(speech(110, 3, kLiveRateHz))[0]);
  EXPECT_NEAR(loudest / dbSplToPascals(Engine::kFullScaleDbSpl), Engine::kCeiling, 1e-6);
}

TEST(Safety, SoundComesBackAfterSamplesThatAreNotSound) {
  const Signal good = noise(65, 4, kLiveRateHz);
  Signal faulty = good;
  std::ranges::copy(std::array{NAN, INFINITY, -INFINITY, 3e38F, 1e-42F}, &faulty[4000]);
  for (const PathDesign& design :
       {PathDesign{}, hearingOf("N3", "camfit"), PathDesign::ofImplants()}) {
    const auto levelAfter = [&](const Signal& x) {
      Player player(kLiveRateHz, design);
      player.engine.noiseReducer().select(Denoiser::kWiener);
      const Signal y = player.play(x)[0];
      EXPECT_TRUE(allFinite(y));
      return levelDbSpl(during(y, 3, 4, kLiveRateHz));
    };
    EXPECT_NEAR(levelAfter(faulty), levelAfter(good), 1);
  }
}

}  // namespace
}  // namespace earshot
