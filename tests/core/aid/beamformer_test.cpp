#include <gtest/gtest.h>

#include "aid/noise_reducer.h"
#include "scene/room.h"
#include "support/sounds.h"

namespace earshot {
namespace {

constexpr double kBeamRateHz = 16000;

Channels from(double azimuthDegrees, ConstSamples x) {
  return placeLoop(x, {100, 0}, std::array{Place{azimuthDegrees, 1}}, kBeamRateHz);
}

Channels together(const Channels& a, const Channels& b) {
  return {mixed(a[0], b[0]), mixed(a[1], b[1])};
}

/// Where `talker` is given, a perfect detector of its sound stands in for the masking network.
Channels beamformed(Denoiser denoiser, const Channels& ears, ConstSamples talker = {}) {
  constexpr size_t kHop = MaskLink::kHop;
  NoiseReducer reducer(kBeamRateHz, 2, 1);
  reducer.select(denoiser);
  reducer.setStrengthDb(60);
  reducer.restart(1);
  Channels y(2);
  for (size_t start = 0; start < ears[0].size() + reducer.delayFrames(); start += kHop) {
    const auto at = static_cast<std::ptrdiff_t>(start);
    Channels block{excerpt(ears[0], at, kHop), excerpt(ears[1], at, kHop)};
    reducer.process(block);
    for (size_t ear = 0; ear < 2; ++ear) y[ear].append_range(block[ear]);
    NetworkLink& link = reducer.masks();
    const size_t first = link.take();
    std::ranges::fill(link.transfer(), peak(excerpt(talker, at - 400, 464)) > 0 ? 1.0F : 0.0F);
    link.deliver(first, 1);
  }
  for (Signal& ear : y)
    ear = excerpt(ear, static_cast<std::ptrdiff_t>(reducer.delayFrames()), ears[0].size());
  return y;
}

double lateDbSpl(ConstSamples x) { return levelDbSpl(during(x, 3, 6, kBeamRateHz)); }

TEST(Beamformer, ATalkerAheadPassesUnchanged) {
  const Channels talker = from(0, speech(65, 2, kBeamRateHz));
  for (const Denoiser denoiser : {Denoiser::kDirectional, Denoiser::kMvdr}) {
    const Channels y = beamformed(denoiser, talker);
    for (size_t ear = 0; ear < 2; ++ear)
      EXPECT_LT(levelDbSpl(mixed(y[ear], talker[ear], -1)), 65 - 60);
  }
}

TEST(Beamformer, TheFixedBeamTakesThreeDecibelsFromUnrelatedNoises) {
  const Channels y = beamformed(Denoiser::kDirectional,
                                {noise(65, 6, kBeamRateHz, 1), noise(65, 6, kBeamRateHz, 77)});
  for (const Signal& ear : y) EXPECT_NEAR(lateDbSpl(ear), 62, 0.1);
}

TEST(Beamformer, SteeredAheadItPutsANullOnANoiseToTheSide) {
  const Channels talker = from(0, speech(65, 6, kBeamRateHz));
  for (const double azimuth : {-90, 45}) {
    const Channels y =
        beamformed(Denoiser::kMvdr, together(talker, from(azimuth, noise(65, 6, kBeamRateHz))));
    for (size_t ear = 0; ear < 2; ++ear)
      EXPECT_LT(lateDbSpl(mixed(y[ear], talker[ear], -1)), 65 - 12) << azimuth;
  }
}

TEST(Beamformer, SteeredByAMaskItKeepsATalkerToTheSideAsEachEarHearsIt) {
  const Signal dry = joined(Signal(16000), speech(65, 5, kBeamRateHz));
  const Channels talker = from(-50, dry);
  const Channels noisy = together(talker, from(40, noise(58, 6, kBeamRateHz)));
  const Channels y = beamformed(Denoiser::kMaskMvdr, noisy, dry),
                 ahead = beamformed(Denoiser::kMvdr, noisy);
  for (size_t ear = 0; ear < 2; ++ear) {
    EXPECT_NEAR(lateDbSpl(y[ear]), lateDbSpl(talker[ear]), 1);
    EXPECT_LT(lateDbSpl(mixed(y[ear], talker[ear], -1)),
              lateDbSpl(mixed(noisy[ear], talker[ear], -1)) - 3);
  }
  EXPECT_GT(lateDbSpl(talker[0]) - lateDbSpl(talker[1]), 5);
  EXPECT_NEAR(lateDbSpl(ahead[0]), lateDbSpl(ahead[1]), 2);
}

TEST(Beamformer, ASilentEarStaysSilent) {
  const Channels y =
      beamformed(Denoiser::kDirectional, {noise(100, 1, kBeamRateHz), Signal(16000)});
  EXPECT_EQ(peak(y[1]), 0);
}

}  // namespace
}  // namespace earshot
