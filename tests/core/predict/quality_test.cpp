// What the papers say of the measures that have no program to compare with.
#include <gtest/gtest.h>

#include "dsp/convolver.h"
#include "dsp/equaliser.h"
#include "predict/pemo.h"
#include "support/scoring.h"
#include "support/sounds.h"

namespace earshot {
namespace {

constexpr double kJudgedHz = 32000;

Signal passage() { return mixed(speech(65, 3, kJudgedHz), noise(15, 3, kJudgedHz, 2)); }

Signal shaped(const Signal& x, const std::vector<double>& hz, const std::vector<double>& db) {
  return excerpt(convolve(x, EqualiserDesign::of(hz, db, kJudgedHz).response()), 0, x.size());
}

/// The 1 kHz band's greatest response to a tone, and its last.
std::pair<float, float> adaptedTone(double dbSpl, const Audiogram& ear) {
  const Signal x = tone(1000, dbSpl, 4, kJudgedHz);
  PemoBands bands(9, ear, 1);
  float most = 0, last = 0;
  for (size_t t = 0; t < x.size(); t += PemoBands::kStep)
    most = std::max(most, last = bands.next(&x[t])[0]);
  return {most, last};
}

TEST(Pemo, SteadySoundIsCompressedNearlyToDecibelsAndOnsetsAreNot) {
  for (const double dbSpl : {40, 70, 100}) {
    const auto [most, last] = adaptedTone(dbSpl, flatLoss(0));
    // Five loops take the 32nd root of the rectified tone's mean.
    const double root = std::pow(dbToGain(dbSpl - 100) * std::numbers::sqrt2 / kPi, 1.0 / 32);
    EXPECT_NEAR(last, 100 * (root - 0.6978) / (1 - 0.6978), 1);
    EXPECT_GT(most, 5 * last);
  }
}

TEST(Pemo, ALossRaisesTheThresholdAndRecruits) {
  EXPECT_NEAR(adaptedTone(48, flatLoss(50)).second, 0, 1e-3);
  EXPECT_GT(adaptedTone(55, flatLoss(50)).second, 1);
  EXPECT_NEAR(adaptedTone(100, flatLoss(50)).second, adaptedTone(80, flatLoss(0)).second, 2);
}

TEST(Psm, TheAsymmetricVariantForgivesWhatIsMissing) {
  const Signal x = passage(), dull = shaped(x, {1500, 2500}, {0, -60});
  for (const std::string name : {"psm", "psm-fb", "qc", "qc-rising"}) {
    const double plain = scoreBy(name, x, dull, kJudgedHz);
    EXPECT_LT(plain, 0.95) << name;
    EXPECT_LT(1 - scoreBy(name + "-asym", x, dull, kJudgedHz), 0.6 * (1 - plain)) << name;
  }
}

TEST(Psm, NeitherQcNorASteepLossNoticesTheHighFrequencies) {
  const Signal x = passage(), dull = shaped(x, {4500, 5500}, {0, -40});
  const double typicalCost = 1 - scoreBy("psm", x, dull, kJudgedHz);
  EXPECT_LT(1 - scoreBy("qc", x, dull, kJudgedHz), typicalCost / 4);
  EXPECT_LT(1 - scoreBy("psm", x, dull, kJudgedHz, preset("S2").left), typicalCost / 4);
}

TEST(Psm, RisingWeightsMindTheHigherBandsMore) {
  const Signal x = passage();
  const auto weightingCosts = [&](const Signal& y) {
    return scoreBy("qc", x, y, kJudgedHz) - scoreBy("qc-rising", x, y, kJudgedHz);
  };
  EXPECT_GT(weightingCosts(shaped(x, {1500, 2500}, {0, -60})), 0.02);
  EXPECT_LT(weightingCosts(shaped(x, {500, 800}, {-60, 0})), -0.02);
}

TEST(Moore, DSeesFilteringAndRnonlinSeesClipping) {
  const Signal x = passage(), rippled = shaped(x, {250, 500, 1000, 2000, 4000}, {6, -6, 6, -6, 6});
  Signal clipped = x;
  const float ceiling = 0.1F * peak(x);
  for (float& sample : clipped) sample = std::clamp(sample, -ceiling, ceiling);
  EXPECT_GT(scoreBy("moore-rnonlin", x, rippled, kJudgedHz), 0.99);
  EXPECT_LT(scoreBy("moore-rnonlin", x, clipped, kJudgedHz), 0.92);
  const double deep = scoreBy("moore-d", x, rippled, kJudgedHz);
  const Signal shallow = shaped(x, {250, 500, 1000, 2000, 4000}, {3, -3, 3, -3, 3});
  EXPECT_NEAR(scoreBy("moore-d", x, shallow, kJudgedHz), deep / 2, deep / 10);
  EXPECT_GT(deep, 0.5);
}

TEST(Lpc, AGainAloneHasItsAnalyticItakuraSaitoDistanceAndNoOther) {
  const Signal x = passage(), doubled = mixed(x, x);
  EXPECT_NEAR(scoreBy("isd", x, doubled, kJudgedHz), 0.25 + std::log(4) - 1, 1e-4);
  EXPECT_NEAR(scoreBy("llr", x, doubled, kJudgedHz), 0, 1e-4);
  EXPECT_NEAR(scoreBy("lar", x, doubled, kJudgedHz), 0, 1e-4);
}

TEST(Siib, APerfectChannelCarriesAllThatTheTalkerSendsAndNoiseNearlyNothing) {
  const Signal x = mixed(speech(65, 10, 16000), noise(35, 10, 16000, 2));
  EXPECT_NEAR(scoreBy("siib", x, x, 16000), -420 * 80.0 / 15 * std::log2(1 - 0.75 * 0.75) / 2, 0.1);
  EXPECT_LT(scoreBy("siib", x, noise(65, 10, 16000), 16000), 10);
}

TEST(Srmr, EchoesLowerIt) {
  // Noise in syllables. The made-up speech's fixed pitch would fill the fast rates by itself.
  Signal x = noise(65, 3, 16000, 2);
  for (size_t t = 0; t < x.size(); ++t)
    x[t] *= static_cast<float>(std::pow(std::sin(4 * kPi * static_cast<double>(t) / 16000), 2));
  double last = scoreBy("srmr", x, x, 16000);
  for (const double reverbSeconds : {0.4, 1.5}) {
    Signal room = noise(60, reverbSeconds, 16000);
    for (size_t t = 0; t < room.size(); ++t)
      room[t] *= static_cast<float>(
          dbToGain(-60.0 * static_cast<double>(t) / static_cast<double>(room.size())));
    const double ratio = scoreBy("srmr", x, convolve(x, room), 16000);
    EXPECT_LT(ratio, 0.8 * last);
    last = ratio;
  }
}

TEST(Mbstoi, NoiseFromElsewhereIsCancelled) {
  const Signal x = speech(65, 3, 16000), n = noise(75, 3, 16000), noisy = mixed(x, n);
  const double together = scoreOfEars("mbstoi", {x, x}, {noisy, noisy}, 16000);
  EXPECT_NEAR(scoreBy("mbstoi", x, noisy, 16000), together, 1e-6);
  EXPECT_GT(scoreOfEars("mbstoi", {x, x}, {noisy, mixed(x, delayed(n, 10))}, 16000),
            together + 0.1);
  // A silent channel costs nothing where both heard the same.
  EXPECT_NEAR(scoreOfEars("mbstoi", {x, x}, {Signal(x.size()), noisy}, 16000), together, 0.01);
}

}  // namespace
}  // namespace earshot
