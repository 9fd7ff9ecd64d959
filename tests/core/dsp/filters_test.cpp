#include <gtest/gtest.h>

#include "dsp/convolver.h"
#include "dsp/equaliser.h"
#include "dsp/minimum_phase.h"
#include "dsp/real_gammatone.h"
#include "dsp/resampler.h"
#include "dsp/thinned_gammatone.h"
#include "support/sounds.h"

namespace earshot {
namespace {

TEST(Convolver, EqualsDirectConvolutionWithoutDelay) {
  const Signal x = noise(94, 1, 2000);
  for (const size_t length : {1U, 24U, 25U, 700U}) {
    const Signal taps = noise(70, 1, static_cast<double>(length), 2);
    Signal direct(x.size() + length - 1);
    for (size_t i = 0; i < length; ++i)
      addAlong(Samples(direct).subspan(i, x.size()), x, taps[i], taps[i]);
    EXPECT_LT(largestDifference(convolve(x, taps), direct), 1e-4) << length;

    Convolver convolver(24, 700);
    convolver.restart(taps);
    const Signal streamed = inBlocks(x, 24, [&](Signal& block) { convolver.process(block); });
    EXPECT_LT(largestDifference(streamed, excerpt(direct, 0, x.size())), 1e-4) << length;
  }
}

TEST(RealGammatone, EqualsFourComplexPolesThatPassOnTheirRealParts) {
  // The lowest band at the highest rate is the hardest for single precision.
  const Signal x = noise(94, 0.1, 96000);
  for (const auto pole : {std::polar(0.9967, 0.0048), std::polar(0.9, 0.5), std::polar(0.4, 2.7)}) {
    RealGammatone filter;
    filter.setPole(0, pole);
    std::array<std::complex<double>, 4> sections{};
    Signal ours, exact;
    for (const float sample : x) {
      double y = sample;
      for (auto& section : sections) y = (section = pole * section + y).real();
      const float re = filter(splat(sample)).back()[0];
      ours.insert(ours.end(), {re, filter.quadrature(3)[0] * static_cast<float>(pole.imag())});
      exact.insert(exact.end(), {static_cast<float>(y), static_cast<float>(sections[3].imag())});
    }
    EXPECT_LT(largestDifference(ours, exact), 0.01 * peak(exact)) << pole;
  }
}

TEST(ThinnedGammatone, GivesEveryThirdSampleOfTheWholeFilter) {
  constexpr size_t kStep = ThinnedGammatone::kStep, kTaps = ThinnedGammatone::kTaps;
  const Signal x = noise(94, 0.1, 24000);
  const Signal padded = excerpt(x, std::ptrdiff_t{kStep} - std::ptrdiff_t{kTaps}, x.size() + kTaps);
  for (const auto pole : {std::polar(0.991, 0.021), std::polar(0.9, 0.5), std::polar(0.4, 2.1)}) {
    Gammatone whole;
    ThinnedGammatone thinned;
    whole.setPole(0, pole);
    thinned.setPole(0, pole);
    Signal ours, exact;
    for (size_t t = 0; t + kStep <= x.size(); t += kStep) {
      for (size_t i = 0; i < kStep; ++i) whole.analytic(splat(x[t + i]));
      const ComplexVec a = thinned(&padded[t]), b = whole.withZeros();
      ours.insert(ours.end(), {a.re[0], a.im[0]});
      exact.insert(exact.end(), {b.re[0], b.im[0]});
    }
    scale(exact, Gammatone::envelopeScale(pole));
    EXPECT_LT(largestDifference(ours, exact), 1e-4 * peak(exact)) << pole;
  }
}

TEST(MinimumPhase, RecoversAKnownMinimumPhaseFilter) {
  const Signal known{1, -0.5F, 0.2F};
  const Signal taps =
      minimumPhaseFir([&](double hz) { return filterGainDb(known, hz, 16000); }, 16000, 64);
  EXPECT_LT(largestDifference(taps, excerpt(known, 0, 64)), 1e-4);
}

TEST(Equaliser, MeetsAZigzagCurveAtItsPoints) {
  const std::array<double, 6> hz{250, 500, 1000, 2000, 4000, 6000}, db{0, 20, 5, 40, 25, 50};
  for (const double rateHz : kRatesHz) {
    const auto design = EqualiserDesign::of(hz, db, rateHz);
    for (size_t i = 0; i < hz.size(); ++i) {
      EXPECT_NEAR(filterGainDb(design.response(), hz[i], rateHz), db[i], 0.5)
          << hz[i] << " Hz at " << rateHz;
    }
  }
}

TEST(Resampler, HowTheInputIsCutUpChangesNoBit) {
  const Signal x = noise(94, 1, 40000);
  for (const auto& [from, to] : {std::pair{48000U, 10000U}, {16000U, 44100U}, {9973U, 8000U}}) {
    const Resampler resampler(from, to, {});
    const Signal whole = resampler(x);
    Resampler::Stream stream(resampler);
    Signal joined;
    for (size_t start = 0, size = 1; joined.size() < whole.size();
         start += size, size = 3 * size % 997)
      std::ranges::copy(stream(excerpt(x, static_cast<std::ptrdiff_t>(start), size)),
                        std::back_inserter(joined));
    joined.resize(whole.size());
    EXPECT_TRUE(joined == whole) << from;
  }
}

TEST(Resampler, AToneKeepsItsLevelPitchAndTiming) {
  for (const auto& [from, to] :
       {std::pair{44100U, 24000U}, {16000U, 48000U}, {48000U, 44100U}, {16000U, 16000U}}) {
    const Signal y = Resampler(from, to, {})(tone(5000, 94, 0.1, from)),
                 exact = tone(5000, 94, 0.1, to);
    ASSERT_EQ(y.size(), exact.size());
    EXPECT_LT(largestDifference(during(y, 0.01, 0.09, to), during(exact, 0.01, 0.09, to)), 1e-3)
        << from;
  }
}

TEST(Resampler, SoundAboveTheNewNyquistFrequencyDoesNotAlias) {
  const Signal y = Resampler(48000, 16000, {})(tone(9000, 94, 0.1, 48000));
  EXPECT_LT(levelDbSpl(during(y, 0.01, 0.09, 16000)), 94 - 85);
  EXPECT_TRUE(Resampler(48000, 16000, {})({}).empty());
}

}  // namespace
}  // namespace earshot
