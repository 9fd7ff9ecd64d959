#include "fit/dhasp.h"

#include <gtest/gtest.h>

#include "fit/prescriptions.h"
#include "predict/haspi.h"
#include "support/ears.h"
#include "support/sounds.h"

namespace earshot {
namespace {

std::vector<Dhasp::Sound> speechInNoise() {
  const Signal clean = speech(65, 1.4, kFitRateHz);
  return {{clean, mixed(clean, noise(50, 1.4, kFitRateHz))}};
}

EarFitting optimised(const Objective& objective, const Audiogram& ear) {
  Dhasp optimiser(objective, ear, speechInNoise(), {});
  while (optimiser.step()) {
  }
  return optimiser.fitting();
}

TEST(Dhasp, EveryGradientMatchesFiniteDifferences) {
  constexpr float kStepDb = 0.05F;
  for (const Objective& objective : objectives()) {
    const Dhasp optimiser(objective, preset("N3").left, speechInNoise(), {});
    for (const auto function : {&Dhasp::evaluate, &Dhasp::excessLoudness}) {
      // Away from the prescription, so that the restraints act too.
      Dhasp::Parameters at = optimiser.parameters(), gradient{}, unused{};
      for (size_t i = 0; i < at.size(); ++i) at[i] += static_cast<float>(1 + i % 3);
      (optimiser.*function)(0, at, gradient);
      ASSERT_GT(peak(gradient), 0) << objective.name;
      for (size_t i = 0; i < at.size(); ++i) {
        const auto valueAfter = [&](float stepDb) {
          Dhasp::Parameters moved = at;
          moved[i] += stepDb;
          return (optimiser.*function)(0, moved, unused);
        };
        EXPECT_NEAR(gradient[i], (valueAfter(kStepDb) - valueAfter(-kStepDb)) / (2 * kStepDb),
                    0.02 * peak(gradient))
            << objective.name << ", parameter " << i;
      }
    }
  }
}

// The page plays every step, so the limit must hold on the way and not only at the end.
TEST(Dhasp, TheDefaultStaysWithinItsLoudnessLimitAtEveryStep) {
  for (const char* name : {"N4", "N6", "S3"}) {
    Dhasp optimiser(objectives()[0], preset(name).left, speechInNoise(), {});
    Dhasp::Parameters unused{};
    while (optimiser.step())
      ASSERT_LT(optimiser.excessLoudness(0, optimiser.parameters(), unused), 3) << name;
  }
}

TEST(Dhasp, NoLossGetsNoGainAndADeadEarABoundedOne) {
  for (const Objective& objective : objectives()) {
    const EarFitting none = optimised(objective, flatLoss(0));
    EXPECT_EQ(none.gainsDb, std::vector<double>(6)) << objective.name;
    EXPECT_FALSE(none.compression);
    for (const double db : optimised(objective, flatLoss(120)).gainsDb) {
      EXPECT_TRUE(db >= 0 && db <= kMostGainDb) << objective.name << " gives " << db;
    }
  }
}

TEST(Dhasp, TheDefaultIsSmoothAndNoLessIntelligibleThanNalR) {
  const Dhasp::Sound sound = speechInNoise().front();
  for (const char* name : {"N2", "N3", "N5", "S2"}) {
    const Audiogram& ear = preset(name).left;
    const EarFitting fitting = optimised(objectives()[0], ear),
                     nal = prescriptionNamed("nal-r").fit(ear);
    const auto departureDb = [&](size_t i) {
      return fitting.gainsDb[i] - nal.at(nal.gainsDb, fitting.frequenciesHz[i]);
    };
    for (size_t i = 1; i < fitting.gainsDb.size(); ++i)
      EXPECT_NEAR(departureDb(i), departureDb(i - 1), 12) << name;
    const auto index = [&](const EarFitting& aid) {
      return haspi(sound.clean, throughAid(sound.heard, kFitRateHz, aid), ear).value_or(NAN);
    };
    EXPECT_GE(index(fitting), index(nal) - 0.01) << name;
  }
}

TEST(Dhasp, TheDefaultAddsNoGainWhereHearingIsTypical) {
  const Audiogram& ear = preset("S1").left;
  const EarFitting fitting = optimised(objectives()[0], ear),
                   nal = prescriptionNamed("nal-r").fit(ear);
  for (const double hz : {250, 500, 1000, 2000})
    EXPECT_LE(fitting.at(fitting.gainsDb, hz), nal.at(nal.gainsDb, hz) + 0.05) << hz;
}

TEST(Dhasp, WhereThereIsNothingToGainThePrescriptionIsKeptExactly) {
  const Audiogram& ear = preset("N1").left;
  const Signal quiet = speech(65, 1.4, kFitRateHz);
  Dhasp optimiser(objectives()[0], ear, {{quiet, quiet}}, {});
  while (optimiser.step()) {
  }
  EXPECT_EQ(optimiser.fitting().gainsDb, prescriptionNamed("nal-r").fit(ear).gainsDb);
}

}  // namespace
}  // namespace earshot
