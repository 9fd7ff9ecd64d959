#include <gtest/gtest.h>

#include "predict/machine_ear.h"
#include "predict/similarity.h"
#include "predict/speech_bands.h"
#include "support/sounds.h"

namespace earshot {
namespace {

constexpr size_t kRecogniserRateHz = 16000;

TEST(MachineEar, ItsNoiseHasTheStandardsSpectrumLevels) {
  const Signal x = thresholdNoise(4 * kRecogniserRateHz, kRecogniserRateHz);
  for (size_t band = 2; band + 1 < kSpeechBandHz.size(); ++band) {
    const double hz = kSpeechBandHz[band];
    const double perHzDb =
        bandDbSpl(x, 0.9 * hz, 1.1 * hz, kRecogniserRateHz) - 10 * std::log10(0.2 * hz);
    EXPECT_NEAR(perHzDb, kInternalNoiseDb[band], 1) << hz;
  }
}

TEST(MachineEar, LevelSurvivesOnlyAsTheDistanceFromTheNoise) {
  const auto heard = [](double dbSpl) {
    const Signal x = tone(1000, dbSpl, 1, 48000);
    return machineSound({48000, 1, x.size(), [&x](size_t) { return readerOf(x); }}, 0,
                        kRecogniserRateHz);
  };
  const auto overNoiseDb = [](const Signal& x) {
    // The noise is the same each time, so one frequency can stand for it.
    return toneDbSpl(x, 1000, kRecogniserRateHz) - toneDbSpl(x, 3000, kRecogniserRateHz);
  };
  const MachineSound soft = heard(30), loud = heard(60);
  EXPECT_NEAR(levelDbSpl(soft.samples), levelDbSpl(loud.samples), 0.01);
  EXPECT_NEAR(overNoiseDb(loud.samples) - overNoiseDb(soft.samples), 30, 0.5);
  EXPECT_TRUE(soft.audible);
  EXPECT_FALSE(heard(-10).audible);
}

TEST(Similarity, EachFrameTakesItsBestPairOfEars) {
  const Signal said{1, 0, 0, 1}, left{2, 0, 1, 0}, right{0, 1, 3, 4};
  EXPECT_NEAR(frameSimilarity({said}, {left}, 2), (1 + 0) / 2.0, 1e-6);
  EXPECT_NEAR(frameSimilarity({said}, {left, right}, 2), (1 + 0.8) / 2, 1e-6);
  EXPECT_EQ(frameSimilarity({said}, {}, 2), 0);
}

TEST(Similarity, WarpingForgivesRepeatsAndTakesOneEarThroughout) {
  const Signal said{1, 0, 0, 1}, slow{1, 0, 1, 0, 1, 0, 0, 1}, added{1, 0, 3, 4, 0, 1};
  EXPECT_NEAR(warpedSimilarity({said}, {slow}, 2), 1, 1e-6);
  EXPECT_NEAR(warpedSimilarity({said}, {added}, 2), (1 + 0.8 + 1) / 3, 1e-6);
  EXPECT_NEAR(warpedSimilarity({said}, {{2, 0, 1, 0}, {0, 1, 3, 4}}, 2), 0.5, 1e-6);
  EXPECT_EQ(warpedSimilarity({said}, {}, 2), 0);
}

}  // namespace
}  // namespace earshot
