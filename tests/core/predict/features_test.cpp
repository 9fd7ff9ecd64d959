#include <gtest/gtest.h>

#include <algorithm>
#include <complex>

#include "dsp/gammatone.h"
#include "dsp/moments.h"
#include "predict/acoustic_parameters.h"
#include "predict/blind_cancellation.h"
#include "predict/envelopes.h"
#include "support/ears.h"
#include "support/sounds.h"

namespace earshot {
namespace {

using Voice = VoiceFrame;

/// A second of harmonics up to 7 kHz at 65 dB SPL, with the amplitudes `gainAt(hz)`.
template <typename Gain>
Signal harmonicsOf(double pitchHz, Gain gainAt) {
  Signal x(static_cast<size_t>(kVoiceRateHz));
  for (int n = 1; n * pitchHz < 7000; ++n)
    x = mixed(x, tone(n * pitchHz, 60, 1, kVoiceRateHz), static_cast<float>(gainAt(n * pitchHz)));
  return atLevel(x, 65);
}

Signal sawtoothAt(double pitchHz) {
  return harmonicsOf(pitchHz, [](double hz) { return 100 / hz; });
}

double likenessOf(ConstSamples a, ConstSamples b) {
  return std::abs(Moments::of(a, b).correlation());
}

TEST(AcousticParameters, ASteadyVoiceHasItsPitchAndNoJitter) {
  for (const double hz : {82.0, 137.0, 220.0, 410.0}) {
    const AcousticParameters found = acousticParameters(sawtoothAt(hz));
    EXPECT_NEAR(found.pitchSemitones[1], 12 * std::log2(hz / 27.5), 0.05) << hz;
    EXPECT_NEAR(found.voicedShare, 1, 1e-9) << hz;
    EXPECT_LT(found.means[Voice::kJitterPercent], 0.1) << hz;
    EXPECT_LT(found.means[Voice::kShimmerDb], 0.2) << hz;
    EXPECT_NEAR(found.means[Voice::kH1H2Db], kDbPerOctave, hz > 100 ? 0.3 : 1.5) << hz;
    EXPECT_NEAR(found.levelDbSpl, 65, 0.01) << hz;
  }
}

TEST(AcousticParameters, AGlideAndASwellGiveJitterAndShimmer) {
  // Each frame's pitch is 1% above the last, and its level 0.3 dB.
  Signal x(static_cast<size_t>(kVoiceRateHz));
  double phase = 0;
  for (size_t t = 0; t < x.size(); ++t) {
    const double frames = static_cast<double>(t) / kVoiceRateHz / kVoiceHopSeconds;
    phase += 2 * kPi * 120 * std::pow(1.01, frames) / kVoiceRateHz;
    x[t] = static_cast<float>(0.01 * dbToGain(0.3 * frames) * std::sin(phase));
  }
  const AcousticParameters found = acousticParameters(x);
  EXPECT_NEAR(found.means[Voice::kJitterPercent], 1, 0.05);
  EXPECT_NEAR(found.means[Voice::kShimmerDb], 0.3, 0.02);
}

TEST(AcousticParameters, HarmonicsToNoiseIsTheRatioMixed) {
  for (const double db : {5, 10, 20}) {
    const Signal x = mixed(sawtoothAt(200), noise(65 - db, 1, kVoiceRateHz));
    EXPECT_NEAR(acousticParameters(x).means[Voice::kHarmonicsToNoiseDb], db, 0.7);
  }
}

TEST(AcousticParameters, FormantsAreTheResonances) {
  static constexpr std::array<double, 5> kFormantsHz{600, 1400, 2600, 3700, 5000};
  const AcousticParameters found = acousticParameters(harmonicsOf(100, [](double hz) {
    double gain = 100 / hz;
    for (const double f : kFormantsHz)
      gain *= f * f / std::abs(std::complex(f * f - hz * hz, 90 * hz));
    return gain;
  }));
  for (size_t i = 0; i < 3; ++i)
    EXPECT_NEAR(found.means[Voice::kFormant1Hz + i], kFormantsHz[i], 40);
}

TEST(AcousticParameters, TwoTonesGiveTheirBalance) {
  const AcousticParameters found =
      acousticParameters(mixed(tone(500, 70, 1, kVoiceRateHz), tone(3000, 58, 1, kVoiceRateHz)));
  EXPECT_NEAR(found.means[Voice::kAlphaRatioDb], 12, 0.05);
  EXPECT_NEAR(found.means[Voice::kHammarbergDb], 12, 0.05);
  EXPECT_LT(found.means[Voice::kFlux], 0.03);
}

TEST(AcousticParameters, WhiteNoiseIsFlatAndUnvoicedAndNineDecibelsDoubleItsLoudness) {
  const AcousticParameters quiet = acousticParameters(noise(60, 2, kVoiceRateHz));
  const AcousticParameters loud = acousticParameters(noise(69.03, 2, kVoiceRateHz));
  EXPECT_EQ(quiet.voicedShare, 0);
  EXPECT_NEAR(quiet.means[Voice::kMiddleSlopeDbPerKhz], 0, 1);
  EXPECT_NEAR(loud.means[Voice::kLoudness] / quiet.means[Voice::kLoudness], 2, 0.01);
  EXPECT_NEAR(loud.means[Voice::kMfcc1], quiet.means[Voice::kMfcc1], 0.01);
}

TEST(AcousticParameters, BurstsAreCounted) {
  Signal x = sawtoothAt(200);
  for (size_t t = 0; t < x.size(); ++t) x[t] *= static_cast<float>(t % 4000 < 2000);
  const AcousticParameters found = acousticParameters(x);
  EXPECT_NEAR(found.voicedRunsPerSecond, 4, 0.3);
  EXPECT_NEAR(found.loudnessRisesPerSecond, 4, 0.3);
  EXPECT_NEAR(found.voicedShare, 0.5, 0.1);
}

TEST(AcousticParameters, SilenceAndNothingAreFinite) {
  for (const size_t frames : {0, 100, 16000}) {
    EXPECT_TRUE(allFinite(acousticParameters(Signal(frames)).values()));
    EXPECT_EQ(peak(cancelBlindly(Signal(frames), Signal(frames), 16000)), 0);
  }
}

TEST(Envelopes, AToneHasItsLevelInItsOwnBand) {
  const double hz = hzAtCam(std::lerp(camAt(80), camAt(7000), 15.0 / 31));
  const Channels frames = gammatoneLevels(tone(hz, 70, 0.5, 16000), 16000);
  ASSERT_EQ(frames.size(), 25);
  EXPECT_NEAR(frames.back()[15], 70, 0.1);
  EXPECT_LT(frames.back()[25], 20);
}

TEST(Envelopes, CorrelationsIgnoreDelayAndFallWhereNoiseOrLossIs) {
  const Signal clean = speech(65, 2, 16000);
  const auto of = [&](ConstSamples heard, const Audiogram& audiogram) {
    return envelopeCorrelations(clean, heard, 16000, audiogram);
  };
  EXPECT_GT(std::ranges::min(of(delayed(clean, 400), flatLoss(0))), 0.95);
  EXPECT_LT(of(mixed(clean, noise(75, 2, 16000)), flatLoss(0))[20], 0.6);
  const Signal sloping = of(clean, {{1000, 2000}, {0, 120}});
  EXPECT_GT(sloping[6], 0.95);
  EXPECT_NEAR(sloping[28], 0, 1e-6);
  EXPECT_EQ(peak(envelopeCorrelations(Signal(32000), clean, 16000, flatLoss(0))), 0);
}

TEST(BlindCancellation, NoiseFromTheSideIsCancelledAsFarAsTheGainErrorAllows) {
  const Signal talker = speech(65, 3, 16000), masker = noise(80, 3, 16000);
  const Signal out =
      cancelBlindly(mixed(talker, masker), mixed(talker, delayed(masker, 8), 0.9F), 16000);
  // What is left of the masker is about 1 − 10^(−1.5 / 20) of it.
  EXPECT_NEAR(product(out, masker) / energy(masker), 0.16, 0.03);
}

TEST(BlindCancellation, ALoudTalkerIsKept) {
  const Signal talker = speech(65, 3, 16000);
  const Signal left = mixed(talker, noise(55, 3, 16000));
  const Signal right = mixed(delayed(atLevel(talker, 64), 5), noise(54, 3, 16000, 2));
  // The ears' independent noises are 3 dB lower in their mean.
  EXPECT_NEAR(likenessOf(cancelBlindly(left, right, 16000), talker), std::sqrt(20.0 / 21), 0.005);
  EXPECT_LT(largestDifference(cancelBlindly(left, left, 16000), left), 1e-6);
}

}  // namespace
}  // namespace earshot
