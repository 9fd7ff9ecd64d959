#include <gtest/gtest.h>

#include "dsp/correlation.h"
#include "dsp/random.h"
#include "support/ears.h"
#include "support/expected_values.h"
#include "support/sounds.h"

namespace earshot {
namespace {

TEST(Simulator, ThirdOctaveLevelsAndTimingMatchPyclarityInEveryClass) {
  const double rateHz = expected::kSimulatorRateHz, seconds = expected::kSeconds;
  const Signal x = mixed(speech(65, seconds, rateHz), noise(35, seconds, rateHz));
  for (size_t i = 0; i < expected::kSimulations.size(); ++i) {
    const auto& [levels, dbSpl, lagFrames, reference] = expected::kSimulations[i];
    const Audiogram ear = audiogramOf(expected::kFrequenciesHz, levels);
    ASSERT_EQ(classify(ear), i / 2);
    SCOPED_TRACE(testing::Message() << "class " << i / 2 << " at " << dbSpl << " dB SPL");
    const Signal y = throughLoss(atLevel(x, dbSpl), rateHz, ear);
    EXPECT_LT(spectralDistanceDb(thirdOctavesDbSpl(y, rateHz), reference), 1);
    const Signal match = crossCorrelation(x, y, 500);
    EXPECT_NEAR(static_cast<double>(std::ranges::max_element(match) - match.begin() - 500),
                lagFrames, 2);
  }
}

TEST(Simulator, EverySampleRateGivesTheSameLevels) {
  for (const char* name : {"N1", "N2", "N3", "N4"}) {
    const auto levelsAt = [&](double rateHz) {
      return thirdOctavesDbSpl(throughLoss(speech(75, 1.4, rateHz), rateHz, preset(name).left),
                               rateHz);
    };
    const std::vector<double> reference = levelsAt(kModelRateHz);
    for (const double rateHz : kRatesHz)
      EXPECT_LT(spectralDistanceDb(levelsAt(rateHz), reference), 1) << name << " at " << rateHz;
  }
}

TEST(Simulator, EveryClassHasTheSameDelayOfAtMost9Ms) {
  for (const double rateHz : kRatesHz) {
    const Timing timing(rateHz);
    EXPECT_LE(timing.delayFrames + timing.blockFrames, framesIn(0.009, rateHz));
    const Signal x = noise(90, 0.3, rateHz);
    for (const double dbHl : {0, 10, 30, 50, 70}) {
      // The model aligns its bands' envelopes but not their phases, so a waveform matches only to
      // within part of a period.
      const auto late =
          static_cast<double>(findDelay(x, throughLoss(x, rateHz, flatLoss(dbHl)), rateHz));
      EXPECT_NEAR(late / rateHz, 0, 150e-6) << dbHl << " dB HL at " << rateHz;
    }
  }
}

TEST(Simulator, TypicalHearingOnlyDelays) {
  const Signal x = noise(65, 0.2, 16000);
  EXPECT_EQ(throughLoss(x, 16000, flatLoss(0)), x);
}

TEST(Simulator, LoudnessGrowsAbnormallyFastAndCatchesUp) {
  const auto heardDbSpl = [](double dbSpl) {
    // At 1000 Hz whole bins would be empty, and smearing would give them the phase of the rounding.
    const Signal y = throughLoss(tone(1030, dbSpl, 0.3, 16000), 16000, flatLoss(50));
    return levelDbSpl(during(y, 0.1, 0.25, 16000));
  };
  EXPECT_NEAR(heardDbSpl(80) - heardDbSpl(70), 10 * 105.0 / (105 - 50), 0.1);
  EXPECT_NEAR(heardDbSpl(135) - heardDbSpl(130), 5, 0.5);
  EXPECT_NEAR(heardDbSpl(130), 130, 2);
}

TEST(Simulator, TheGainKeepsUpWithALowVoicesSyllables) {
  // Expansion raises a slow envelope to a power, so its peaks stay where they were.
  const double rateHz = 48000, syllableHz = 8;
  for (const double hz : {125, 250, 500, 2000}) {
    Signal x = tone(hz, 80, 0.75, rateHz);
    const auto turnAt = [&](size_t t) {
      return std::polar(1.0, 2 * kPi * syllableHz * static_cast<double>(t) / rateHz);
    };
    for (size_t t = 0; t < x.size(); ++t) x[t] *= static_cast<float>(1 + 0.5 * turnAt(t).real());
    const Signal y = throughLoss(x, rateHz, flatLoss(70));
    std::complex<double> swell = 0;
    for (size_t t = framesIn(0.25, rateHz); t < framesIn(0.625, rateHz); ++t)
      swell += static_cast<double>(y[t] * y[t]) * turnAt(t);
    EXPECT_NEAR(std::arg(swell) / (2 * kPi * syllableHz), 0, 0.002) << hz;
  }
}

TEST(Simulator, MoreLossIsNeverLouderFromMinus10To120Db) {
  const Signal x = speech(95, 0.6, 16000);
  double last = 95 + 10;
  for (int dbHl = -10; dbHl <= 120; dbHl += 5) {
    const Signal y = throughLoss(x, 16000, flatLoss(dbHl));
    ASSERT_TRUE(allFinite(y)) << dbHl;
    EXPECT_LE(levelDbSpl(y), last) << dbHl;
    last = levelDbSpl(y);
  }
  EXPECT_LT(last, 0);
}

TEST(Simulator, OneDeadFrequencySilencesOnlyItsOwnRegion) {
  Audiogram ear = flatLoss(20);
  ear.levelsDbHl[4] = 110;
  const Signal x = mixed(tone(500, 70, 0.4, 16000), tone(4000, 70, 0.4, 16000));
  const Signal y = throughLoss(x, 16000, ear), mild = throughLoss(x, 16000, flatLoss(20));
  EXPECT_NEAR(toneDbSpl(y, 500, 16000), toneDbSpl(mild, 500, 16000), 3);
  EXPECT_LT(toneDbSpl(y, 4000, 16000), 10);
  EXPECT_LT(peak(y), peak(x));
}

TEST(Simulator, SilenceStaysSilentAndFaintOrBriefSoundStaysSmall) {
  for (const double dbHl : {-10, 10, 30, 50, 105, 120}) {
    EXPECT_EQ(throughLoss(Signal(4000), 16000, flatLoss(dbHl)), Signal(4000)) << dbHl;
    for (const Signal& x :
         {speech(-20, 0.4, 16000), speech(-150, 0.4, 16000), Signal{0.1F, -0.1F, 0.1F}}) {
      const Signal y = throughLoss(x, 16000, flatLoss(dbHl));
      EXPECT_TRUE(allFinite(y)) << dbHl;
      EXPECT_LE(levelDbSpl(y), levelDbSpl(x) + 11) << dbHl;
    }
  }
}

TEST(Simulator, SamplesThatAreNotNumbersCountAsSilence) {
  Signal faulty = speech(65, 0.4, 16000), gapped = faulty;
  std::ranges::copy(std::array{NAN, INFINITY, -INFINITY}, &faulty[1000]);
  std::fill_n(&gapped[1000], 3, 0.0F);
  EXPECT_EQ(throughLoss(faulty, 16000, flatLoss(50)), throughLoss(gapped, 16000, flatLoss(50)));
}

/// A second of random tones from 500 to 1700 Hz and from 2800 to 4000 Hz, fading in and out.
Signal notchedNoise(double rateHz) {
  Random draw;
  Signal x(framesIn(1, rateHz));
  for (int i = 0; i < 100; ++i)
    x = mixed(x, tone((i % 2 == 0 ? 1100 : 3400) + 600.0 * draw(), 94, 1, rateHz));
  std::ranges::transform(x, tone(0.5, 94, 1, rateHz), x.begin(), std::multiplies{});
  return x;
}

TEST(Simulator, SmearingFillsASpectralGapAsPyclarityDoes) {
  // Above the catch-up level recruitment does nothing, so only smearing is left.
  const double rateHz = expected::kSimulatorRateHz;
  const Signal x = atLevel(notchedNoise(rateHz), 140);
  std::vector<double> gapsDb;
  for (const auto& [levels, referenceDb] : expected::kGaps) {
    const Signal y = throughLoss(x, rateHz, audiogramOf(expected::kFrequenciesHz, levels));
    gapsDb.push_back(bandDbSpl(y, 1900, 2600, rateHz) - levelDbSpl(y));
    if (referenceDb > -55) {
      EXPECT_NEAR(gapsDb.back(), referenceDb, 1);
    }
  }
  EXPECT_TRUE(std::ranges::is_sorted(gapsDb));
  EXPECT_GT(gapsDb.back(), gapsDb.front() + 20);
}

TEST(Simulator, AConductiveLossOnlyAttenuates) {
  Audiogram ear = flatLoss(40);
  ear.airBoneGapsDb = ear.levelsDbHl;
  for (const double dbSpl : {30, 100}) {
    const Signal x = speech(dbSpl, 0.4, 16000), quieter = atLevel(x, dbSpl - 40);
    EXPECT_LT(largestDifference(throughLoss(x, 16000, ear), quieter), 1e-3 * peak(quieter));
  }
}

}  // namespace
}  // namespace earshot
