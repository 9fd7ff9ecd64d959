#include "predict/measures.h"

#include <gtest/gtest.h>

#include "support/ears.h"
#include "support/expected_values.h"
#include "support/scoring.h"
#include "support/sounds.h"

namespace earshot {
namespace {

/// Not a number when there is no score.
double scoreOf(const Measure& measure, const Signal& reference, const Signal& processed,
               const Audiogram& ear = flatLoss(0)) {
  return scoreBy(measure.name, reference, processed, expected::kMeasureRateHz, ear);
}

Signal sentence(double dbSpl = 65) {
  return speech(dbSpl, expected::kSeconds, expected::kMeasureRateHz);
}
Signal hiss(double dbSpl) { return noise(dbSpl, expected::kSeconds, expected::kMeasureRateHz); }

TEST(Measures, ScoresMatchPyclarityAndPystoi) {
  for (const auto& [levels, dbSpl, snrDb, scores] : expected::kScores) {
    const Signal clean = sentence(dbSpl), noisy = mixed(clean, hiss(dbSpl - snrDb));
    for (size_t i = 0; i < scores.size(); ++i) {
      EXPECT_NEAR(
          scoreOf(measures()[i], clean, noisy, audiogramOf(expected::kFrequenciesHz, levels)),
          scores[i], i == 0 ? 0.02 : 0.005)
          << measures()[i].name << " at " << snrDb << " dB SNR";
    }
  }
}

TEST(Measures, CleanSpeechIsAtTheTopAndSilenceAtTheBottom) {
  const Signal clean = sentence();
  for (const Measure& measure : measures()) {
    EXPECT_NEAR(scoreOf(measure, clean, clean), 1, 0.005) << measure.name;
    EXPECT_NEAR(scoreOf(measure, clean, Signal(clean.size())), 0, 0.01) << measure.name;
  }
}

TEST(Measures, ADelayDoesNotChangeTheScore) {
  const Signal clean = sentence(), noisy = mixed(clean, hiss(55));
  for (const Measure& measure : measures()) {
    EXPECT_NEAR(scoreOf(measure, clean, joined(Signal(7777), noisy)),
                scoreOf(measure, clean, noisy), 0.005)
        << measure.name;
  }
}

TEST(Measures, ASilentOrVeryShortReferenceHasNoScore) {
  for (const Measure& measure : measures()) {
    for (const Signal& reference :
         {Signal(48000), excerpt(sentence(), 0, 4000), Signal{1}, Signal{}}) {
      EXPECT_TRUE(std::isnan(scoreOf(measure, reference, reference)))
          << measure.name << reference.size();
    }
  }
}

TEST(Measures, HaspiFallsWithTheLossAndRisesWithAnAid) {
  const Signal clean = sentence();
  const Signal aided =
      throughAid(clean, expected::kMeasureRateHz, prescribed("nal-r", preset("N4")).left);
  const double unaided = scoreOf(measures()[0], clean, clean, preset("N4").left);
  EXPECT_LT(unaided, scoreOf(measures()[0], clean, clean, preset("N2").left) / 2);
  EXPECT_GT(scoreOf(measures()[0], clean, aided, preset("N4").left), 2 * unaided);
}

}  // namespace
}  // namespace earshot
