// Random audiograms, fittings, rates and block sizes. `--gtest_repeat` with `--gtest_shuffle` tries
// other cases, and prints the seed of each round.
#include <gtest/gtest.h>

#include "dsp/random.h"
#include "support/player.h"
#include "support/sounds.h"

namespace earshot {
namespace {

/// Draws from the whole of each range that the file formats allow.
class Cases {
 public:
  Cases()
      : random_(GTEST_FLAG_GET(shuffle) ? testing::UnitTest::GetInstance()->random_seed() : 1) {}

  /// At an end, one time in six.
  double within(double least, double most) {
    return std::lerp(least, most, std::clamp(0.5 + 0.6 * random_(), 0.0, 1.0));
  }
  size_t below(size_t count) {
    return static_cast<size_t>((random_() + 1.0) * 0.4999 * static_cast<double>(count));
  }
  bool either() { return random_() > 0; }
  double rateHz() {
    return either() ? kRatesHz[below(kRatesHz.size())] : std::round(within(16000, 96000));
  }

  /// Frequency lowering adds a delay, so a case has it throughout or not at all.
  bool lowered = false;

  PathDesign design(double rateHz) {
    if (!lowered && below(10) == 0) return PathDesign::ofImplants();
    const Listener listener{audiogram(), audiogram()};
    const auto kind = static_cast<Lowering::Kind>(lowered ? 1 + below(3) : 0);
    const Fitting fitting{ear(), ear(), {kind, within(1000, 7000), within(1, 10)}};
    const auto loss = below(5) > 0 ? std::optional(listener) : std::nullopt;
    return PathDesign::of(rateHz, loss,
                          lowered || either() ? std::optional(fitting) : std::nullopt);
  }

  void changeSettings(Player& player) {
    Engine& engine = player.engine;
    player.callFrames = 1 + below(Engine::kMaxFrames);
    engine.paths().change(design(player.rateHz));
    engine.paths().setLevelMatched(either());
    engine.noiseReducer().select(static_cast<Denoiser>(below(7)));
    engine.noiseReducer().setStrengthDb(static_cast<float>(within(0, 60)));
    engine.tinnitus().set({static_cast<Tinnitus::Kind>(below(3)),
                           static_cast<float>(within(250, 10000)),
                           static_cast<float>(within(20, 55)), either(), either()});
  }

 private:
  std::vector<double> values(size_t count, double least, double most) {
    std::vector<double> drawn(count);
    for (double& value : drawn) value = within(least, most);
    return drawn;
  }

  std::vector<double> frequenciesHz() {
    std::vector<double> hz = values(1 + below(12), 0, 3);
    for (double& value : hz) value = 20 * std::pow(10, value);
    std::ranges::sort(hz);
    hz.erase(std::unique(hz.begin(), hz.end()), hz.end());
    return hz;
  }

  Audiogram audiogram() {
    const std::vector<double> hz = frequenciesHz();
    return {hz, values(hz.size(), -10, within(0, 120)), values(either() ? hz.size() : 0, 0, 130)};
  }

  EarFitting ear() {
    const std::vector<double> hz = frequenciesHz();
    EarFitting fitting{hz, values(hz.size(), -30, 80), {}, within(70, 140)};
    const auto nearby = [&] {
      std::vector<double> gainsDb = fitting.gainsDb;
      for (double& db : gainsDb) db = std::clamp(db + within(-15, 15), -30.0, 80.0);
      return gainsDb;
    };
    if (either())
      fitting.compression = {nearby(), nearby(), values(hz.size(), 25, 50), within(1, 5000),
                             within(5, 20000)};
    return fitting;
  }

  Random random_;
};

TEST(AnySettings, TheSoundIsFiniteUnderTheCeilingAndNotOver6DbLouderThanTypicalHearing) {
  Cases cases;
  for (int turn = 0; turn < 12; ++turn) {
    const double rateHz = cases.rateHz();
    SCOPED_TRACE(testing::Message() << "case " << turn << " at " << rateHz);
    cases.lowered = turn % 3 == 0;
    Player player(rateHz, cases.design(rateHz));
    player.fadeIn();
    Signal played;
    Channels heard(kEars);
    for (std::uint32_t change = 1; change <= 6; ++change) {
      cases.changeSettings(player);
      const auto make = cases.either() ? speech : noise;
      const double dbSpl = cases.within(20, 110);
      const Signal x = make(dbSpl, cases.within(0.01, 0.4), rateHz, change);
      played = joined(played, x);
      const Channels y = player.play(x);
      for (size_t ear = 0; ear < kEars; ++ear) heard[ear] = joined(heard[ear], y[ear]);
      // The last buffers go to the meters, without passing the limiter.
      ASSERT_TRUE(std::ranges::all_of(player.engine.buffers(), allFinite));
    }
    for (const Signal& ear : heard)
      EXPECT_LE(peak(ear) / dbSplToPascals(Engine::kFullScaleDbSpl), Engine::kCeiling + 1e-6);
    EXPECT_LE(worstExcessDb(heard, delayed(played, player.engine.delayFrames()), rateHz), 6);
  }
}

TEST(AnySettings, ASwitchIsAtMost12DbLouderAtOnceAndThenFadesUp) {
  Cases cases;
  for (int turn = 0; turn < 12; ++turn) {
    const double rateHz = cases.rateHz(), dbSpl = cases.within(40, 80);
    cases.lowered = turn % 3 == 0;
    const Signal x = noise(dbSpl, 0.3, rateHz);
    Player player(rateHz, cases.design(rateHz), true);
    const auto hearDbSpl = [&] {
      const Channels y = player.play(x);
      return levelDbSpl(joined(y[0], y[1]));
    };
    // Nothing fades up from further than 35 dB below typical hearing.
    double beforeDbSpl = dbSpl - 35 - 12;
    for (int i = 0; i < 5; ++i) beforeDbSpl = std::max(beforeDbSpl, hearDbSpl());
    cases.changeSettings(player);
    const double fadeDb = 10 * 0.3;
    EXPECT_LE(hearDbSpl(), beforeDbSpl + 12 + fadeDb) << "case " << turn << " at " << rateHz;
  }
}

}  // namespace
}  // namespace earshot
