#include "aid/noise_reducer.h"

#include <gtest/gtest.h>

#include "engine/engine.h"
#include "support/ears.h"
#include "support/sounds.h"

namespace earshot {
namespace {

TEST(NoiseReducer, WhenOffItOnlyDelays) {
  for (const double rateHz : kRatesHz) {
    NoiseReducer reducer(rateHz, 1, 4);
    reducer.restart(3);
    const Signal x = noise(94, 0.1, rateHz);
    const Signal y = inBlocks(x, 50, [&](Signal& block) { reducer.process({&block, 1}); });
    EXPECT_LT(largestDifference(y, delayed(x, reducer.delayFrames())), 1e-5) << rateHz;
  }
}

TEST(NoiseReducer, TheMicrophoneIsDelayedBy8MsHereAndUnder32MsInAll) {
  for (const double rateHz : kRatesHz) {
    Engine engine(rateHz);
    engine.noiseReducer().select(Denoiser::kMask);
    engine.start(true);
    EXPECT_LE(engine.noiseReducer().delayFrames(), 0.008 * rateHz);
    EXPECT_LE(engine.delayFrames(), 0.032 * rateHz);
  }
}

TEST(NoiseReducer, WienerImprovesTheSnrOfSpeechInSteadyNoise) {
  for (const double rateHz : {16000, 44100}) {
    const Signal clean = speech(65, 4, rateHz);
    const Signal y = rendered(mixed(clean, noise(65, 4, rateHz)), rateHz, {}, Denoiser::kWiener);
    EXPECT_LT(levelDbSpl(mixed(y, clean, -1)), 65 - 4) << rateHz;
    EXPECT_NEAR(levelDbSpl(during(y, 3.5, 3.9, rateHz)), 65 - 20, 2) << rateHz;
  }
}

TEST(NoiseReducer, ALateNetworkGivesWayToWienerWithoutAGapAndComesBack) {
  for (const auto& [denoiser, slackHops] :
       {std::pair{Denoiser::kMask, 0U}, {Denoiser::kMask, 32U}, {Denoiser::kWaveform, 32U}}) {
    NoiseReducer reducer(16000, 1, slackHops);
    reducer.select(denoiser);
    reducer.restart(slackHops);
    const Signal x = mixed(speech(65, 6, 16000), noise(55, 6, 16000));
    size_t frames = 0;
    const Signal y = inBlocks(x, 128, [&](Signal& block) {
      reducer.process({&block, 1});
      frames += block.size();
      if (frames < 32000 || frames > 64000) answer(reducer, 0.5F);
    });
    const Signal heard = excerpt(y, static_cast<std::ptrdiff_t>(reducer.delayFrames()), y.size());
    const Signal wiener = rendered(x, 16000, {}, Denoiser::kWiener),
                 // A waveform is mixed with a tenth of the input, for the limit of 20 dB.
        halved = mixed(Signal(x.size()), x, denoiser == Denoiser::kMask ? 0.5F : 0.55F);
    const auto between = [](const Signal& sound, double from, double to) {
      return during(sound, from, to, 16000);
    };
    EXPECT_LT(largestDifference(between(heard, 0.2, 1.8), between(halved, 0.2, 1.8)), 1e-5);
    EXPECT_NEAR(levelDbSpl(between(heard, 2.2, 3.4)), levelDbSpl(between(wiener, 2.2, 3.4)), 0.1);
    EXPECT_LT(largestDifference(between(heard, 4.2, 5.8), between(halved, 4.2, 5.8)), 1e-5);
    for (int i = 0; i < 580; ++i) {
      ASSERT_GT(levelDbSpl(between(heard, i / 100.0, (i + 1) / 100.0)),
                levelDbSpl(between(x, i / 100.0, (i + 1) / 100.0)) - 20.5)
          << i;
    }
  }
}

/// The level that comes out for noise at 65 dB SPL, when a network answers with this gain.
double answeredDbSpl(Denoiser denoiser, float gain, float strengthDb, double seconds = 0.6) {
  NoiseReducer reducer(48000, 1, 8);
  reducer.select(denoiser);
  reducer.setStrengthDb(strengthDb);
  reducer.restart(8);
  const Signal y = inBlocks(noise(65, seconds, 48000), 128, [&](Signal& block) {
    reducer.process({&block, 1});
    answer(reducer, gain);
  });
  return levelDbSpl(during(y, seconds - 0.3, seconds, 48000));
}

TEST(NoiseReducer, NoNetworkCanAmplifyOrSilence) {
  for (const Denoiser denoiser : {Denoiser::kMask, Denoiser::kWaveform}) {
    for (const auto& [gain, dbSpl] : {std::pair{NAN, 45.0}, {0.0F, 45}, {INFINITY, 45}, {1e4F, 65}})
      EXPECT_NEAR(answeredDbSpl(denoiser, gain, 20), dbSpl, 0.1) << gain;
  }
  EXPECT_NEAR(answeredDbSpl(Denoiser::kMask, -1, 20), 45, 0.1);
}

TEST(NoiseReducer, StrengthIsTheMostThatAnythingIsTurnedDown) {
  for (const Denoiser denoiser : {Denoiser::kMask, Denoiser::kWaveform}) {
    for (const float strengthDb : {0.0F, 6.0F, 45.0F})
      EXPECT_NEAR(answeredDbSpl(denoiser, 0, strengthDb), 65 - strengthDb, 0.1);
  }
}

TEST(NoiseReducer, WhileNobodySpeaksTheLimitEases) {
  for (const Denoiser denoiser : {Denoiser::kMask, Denoiser::kWaveform}) {
    for (const auto& [strengthDb, easedDb] :
         {std::pair{6.0F, 6}, {15.0F, 10}, {20.0F, 10}, {60.0F, 30}})
      EXPECT_NEAR(answeredDbSpl(denoiser, 0, strengthDb, 2.6), 65 - easedDb, 0.1);
  }
}

}  // namespace
}  // namespace earshot
