#include "predict/loudness.h"

#include <gtest/gtest.h>

#include "predict/excitation.h"
#include "support/ears.h"
#include "support/sounds.h"

namespace earshot {
namespace {

double toneSones(double hz, double dbSpl, const Audiogram& ear = flatLoss(0)) {
  const Signal x = tone(hz, dbSpl, 0.3, 32000);
  return loudness(x, x, 32000, {ear, ear});
}

TEST(Loudness, AToneAtOneKilohertzHasItsLevelInPhons) {
  EXPECT_NEAR(toneSones(1000, 40), 1, 0.02);
  for (const double dbSpl : {10, 20, 60, 80, 100})
    EXPECT_NEAR(phonsOf(toneSones(1000, dbSpl)), dbSpl, 0.6);
}

TEST(Loudness, TwoEarsHearOneAndAHalfTimesAsMuchAsOne) {
  const Signal x = noise(60, 0.5, 32000), none(x.size());
  const Listener& normal = preset("normal");
  EXPECT_NEAR(loudness(x, x, 32000, normal) / loudness(x, none, 32000, normal), 1.5, 0.005);
}

TEST(Loudness, TheLawsConstantsAreThoseThatTheStandardTabulates) {
  for (const auto& [gainDb, exponent, offset] :
       {std::array{-5.0, 0.21055, 4.59}, {-15.0, 0.23679, 5.902}, {-25.0, 0.26692, 7.784}}) {
    EXPECT_NEAR(LoudnessLaw(gainDb).exponent, exponent, 0.01 * exponent);
    EXPECT_NEAR(LoudnessLaw(gainDb).offset, offset, 0.02 * offset);
  }
}

TEST(Loudness, AnImpairedEarStartsAtItsThresholdAndCatchesUp) {
  for (const double lossDb : {20, 40, 60}) {
    const Audiogram ear = flatLoss(lossDb);
    // A sound at threshold has 0.004 sones. The wider filters lower the threshold by a few dB.
    EXPECT_LT(toneSones(1000, 2.4 + lossDb - 4, ear), 0.004) << lossDb;
    EXPECT_GT(toneSones(1000, 2.4 + lossDb + 1, ear), 0.004) << lossDb;
    EXPECT_GT(phonsOf(toneSones(1000, 100, ear)), 100 - lossDb / 3) << lossDb;
    EXPECT_LT(phonsOf(toneSones(1000, 100, ear)), 102) << lossDb;
  }
}

TEST(Loudness, AConductiveLossOnlyAttenuates) {
  EXPECT_NEAR(toneSones(2000, 80, {{1000}, {30}, {30}}), toneSones(2000, 50), 0.01);
}

}  // namespace
}  // namespace earshot
