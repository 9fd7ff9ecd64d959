#include "trial/controls.h"

#include <gtest/gtest.h>

#include "dsp/random.h"
#include "listener/presets.h"
#include "support/ears.h"
#include "support/sounds.h"
#include "trial/gain_cap.h"

namespace earshot {
namespace {

double gainAt(const EarFitting& fitting, double hz) { return fitting.at(fitting.gainsDb, hz); }

TEST(Controls, GoldilocksMovesTheLevelAndEachEndOfTheSpectrum) {
  const EarFitting fitting = Goldilocks{3, -8, 10}({{1000}, {10}});
  for (const auto& [hz, db] : {std::pair{125.0, 5.0},
                               {250, 5},
                               {500, 9},
                               {1000, 13},
                               {2000, 18},
                               {4000, 23},
                               {8000, 23}}) {
    EXPECT_NEAR(gainAt(fitting, hz), db, 1e-9) << hz;
    EXPECT_NEAR(toneDbSpl(throughAid(tone(hz, 50, 0.3, 32000), 32000, fitting), hz, 32000), 50 + db,
                1)
        << hz;
  }
}

TEST(Controls, TheLoudnessWheelPassesThroughTheStandardAudiogramsFittings) {
  const auto meanDb = [](const EarFitting& f) {
    return (gainAt(f, 500) + gainAt(f, 1000) + gainAt(f, 2000) + gainAt(f, 4000)) / 4;
  };
  for (const char* rule : {"camfit", "nal-rp"}) {
    const EarFitting start = prescribed(rule, preset("N2")).left;
    for (const char* name : {"N1", "N3", "N5"}) {
      const EarFitting wanted = prescribed(rule, preset(name)).left;
      const EarFitting found = Wheels{meanDb(wanted) - meanDb(start), 0}(start);
      const Compression none{wanted.gainsDb, wanted.gainsDb, {}};
      for (size_t band = 0; band < kAidBands; ++band) {
        EXPECT_NEAR(found.gainsDb[band], wanted.gainsDb[band], 1e-6) << rule << name;
        EXPECT_NEAR(found.compression.value_or(none).softGainsDb[band],
                    wanted.compression.value_or(none).softGainsDb[band], 1e-6);
      }
    }
    EXPECT_NEAR(meanDb(Wheels{-25, 0}(start)), meanDb(start) - 25, 1e-6);
  }
}

TEST(Controls, TheTiltWheelPivotsAt1000Hz) {
  const EarFitting fitting = Wheels{0, 6}({{1000}, {10}});
  EXPECT_NEAR(gainAt(fitting, 250), 4, 1e-9);
  EXPECT_NEAR(gainAt(fitting, 1000), 10, 1e-9);
  EXPECT_NEAR(gainAt(fitting, 4000), 16, 1e-9);
}

TEST(GainCap, LeavesTheComfortableFittingAloneAndStopsAtTheHeadroom) {
  const EarFitting comfortable{{1000}, {15}};
  const GainCap cap = GainCap::around(comfortable, {.mostGainDb = 40, .headroomDb = 12});
  EXPECT_EQ(cap(comfortable).gainsDb, std::vector{15.0});
  EXPECT_EQ(cap({{1000}, {35}}).gainsDb, std::vector{27.0});
  EXPECT_EQ(cap(comfortable).maxOutputDbSpl, 65 + 27 + 15);
}

TEST(GainCap, NoSettingOfAnyControlPassesIt) {
  Random random(5);
  for (const Preset& row : presets()) {
    for (const char* rule : {"camfit", "fig6", "half-gain"}) {
      const EarFitting start = prescribed(rule, row.listener).left;
      const GainCap cap = GainCap::around(prescribed("nal-r", row.listener).left, {35, 9, 0});
      for (EarFitting fitting :
           {cap(Goldilocks{30 * random(), 30 * random(), 30 * random()}(start)),
            cap(Wheels{30 * random(), 30 * random()}(start))}) {
        EXPECT_LE(speechGainDb(bandGainsOf(fitting)), cap.mostSpeechGainDb + 0.051) << row.name;
        changeGains(fitting, [](double /*hz*/, double db) {
          EXPECT_TRUE(db >= -30 && db <= 35) << db;
          return db;
        });
      }
    }
  }
}

}  // namespace
}  // namespace earshot
