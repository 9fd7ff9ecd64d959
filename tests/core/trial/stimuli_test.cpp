#include "trial/stimuli.h"

#include <gtest/gtest.h>

#include "listener/level.h"
#include "support/sounds.h"

namespace earshot {
namespace {

TEST(Stimuli, HugginsPitchLiesOnlyBetweenTheEarsAndOnlyAt600Hz) {
  for (const double rateHz : {16000, 44100, 96000}) {
    const Channels plain = hugginsNoise(rateHz, false, 7), pitched = hugginsNoise(rateHz, true, 7);
    EXPECT_EQ(plain[0], plain[1]);
    EXPECT_EQ(pitched[0], plain[0]);
    const Signal sum = mixed(pitched[0], pitched[1]), apart = mixed(pitched[0], pitched[1], -1);
    const auto bandDb = [&](const Signal& x, double low, double high) {
      return bandDbSpl(x, low, high, rateHz);
    };
    EXPECT_LT(bandDb(sum, 580, 620), bandDb(apart, 580, 620) - 25);
    EXPECT_LT(bandDb(apart, 100, 540), bandDb(sum, 100, 540) - 40);
    EXPECT_LT(bandDb(apart, 660, 7000), bandDb(sum, 660, 7000) - 40);
    EXPECT_NEAR(bandDb(pitched[1], 570, 630), bandDb(pitched[0], 570, 630), 0.5);
    EXPECT_EQ(pitched[1].size(), framesIn(1, rateHz));
  }
}

TEST(Stimuli, AnUtteranceLosesItsSilenceAndGetsAKnownLevel) {
  const Signal quiet = noise(0, 0.5, 16000);
  const Signal x = utterance(joined(joined(quiet, tone(500, 70, 0.4, 16000)), quiet), 16000);
  EXPECT_EQ(x.size(), framesIn(0.42, 16000));
  EXPECT_NEAR(levelDbSpl(x), kPascalDbSpl, 0.01);
  EXPECT_TRUE(utterance(Signal(8000), 16000).empty());
  EXPECT_TRUE(utterance({}, 16000).empty());
}

TEST(Stimuli, TheMaskerHasTheSpeechsSpectrumAndIsSteady) {
  const Signal talk = atLevel(speech(65, 5, 16000), kPascalDbSpl), x = noiseLike(talk, 16000);
  EXPECT_LT(spectralDistanceDb(thirdOctavesDbSpl(x, 16000), thirdOctavesDbSpl(talk, 16000)), 1);
  for (int second = 0; second < 8; ++second)
    EXPECT_NEAR(levelDbSpl(during(x, second, second + 1, 16000)), kPascalDbSpl, 1.5);
}

TEST(Stimuli, TheLowPassAnchorIsATenthOrderButterworthAt2000Hz) {
  for (const double hz : {500, 1800, 2000, 2500, 4000}) {
    const double warped = std::tan(kPi * hz / 48000) / std::tan(kPi * 2000 / 48000);
    const Signal y = lowPassAnchor(tone(hz, 80, 0.5, 48000), 48000);
    // From the very first sample, since it is a loop.
    EXPECT_NEAR(levelDbSpl(during(y, 0, 0.01, 48000)), 80 - gainToDb(1 + std::pow(warped, 20)) / 2,
                0.1)
        << hz;
  }
}

TEST(Stimuli, TheClippedAnchorStopsAtAQuarterOfThePeak) {
  EXPECT_EQ(clippedAnchor({0.5F, -4, 2, -0.9F}), (Signal{0.5F, -1, 1, -0.9F}));
}

}  // namespace
}  // namespace earshot
