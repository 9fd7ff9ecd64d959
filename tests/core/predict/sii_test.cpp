#include "predict/sii.h"

#include <gtest/gtest.h>

#include "support/ears.h"
#include "support/sounds.h"

namespace earshot {
namespace {

constexpr SpeechBands kNormalEffortDb{32.41, 34.48, 34.75, 33.98, 34.59, 34.27, 32.06, 28.30, 25.01,
                                      23.00, 20.15, 17.32, 13.18, 11.55, 9.33,  5.31,  2.59,  1.13};

SpeechBands raised(SpeechBands bands, double db) {
  for (double& level : bands) level += db;
  return bands;
}

TEST(Sii, TheStandardsWorkedExamplesComeOut) {
  const SpeechBands quiet = raised({}, -50), twoEars = raised({}, -1.7);
  EXPECT_NEAR(
      speechIntelligibilityIndex(
          {90, 5, 40, 40, 40, 40, 40, 40, 40, 40, 40, 40, 40, 40, -10, -10, -10, -10},
          {10, -10, -10, 75, -10, -10, -10, -10, -10, -10, -10, -10, -10, -10, 10, 10, 10, 10},
          {90}),
      0.445, 0.001);
  EXPECT_NEAR(speechIntelligibilityIndex(kNormalEffortDb, quiet, twoEars), 0.9969, 1e-4);
  EXPECT_NEAR(speechIntelligibilityIndex(raised(kNormalEffortDb, -20), quiet, twoEars), 0.9583,
              1e-4);
  EXPECT_NEAR(speechIntelligibilityIndex(kNormalEffortDb, kNormalEffortDb, {}), 0.4663, 1e-4);
}

TEST(Sii, ASlopingLossHasItsWorkedValues) {
  const auto inQuiet = [](std::vector<double> levelsDbHl) {
    const Audiogram ear{{250, 500, 1000, 2000, 3000, 4000, 6000, 8000}, std::move(levelsDbHl)};
    SpeechBands thresholds{};
    std::ranges::transform(kSpeechBandHz, thresholds.begin(),
                           [&](double hz) { return ear.at(hz); });
    return speechIntelligibilityIndex(kNormalEffortDb, raised({}, -50), thresholds);
  };
  EXPECT_NEAR(inQuiet({10, 15, 25, 35, 45, 50, 60, 65}), 0.5806, 1e-4);
  EXPECT_NEAR(inQuiet({15, 20, 30, 45, 55, 60, 70, 85}), 0.4500, 1e-4);
}

TEST(Sii, ARecordingsSpeechAndNoiseAreToldApart) {
  // White noise stands for the speech: its spectrum level is its level less 40.8 dB.
  const Signal clean = noise(65, 5, 24000, 2);
  const SpeechBands speechDb = raised({}, 65 - 40.8);
  for (const double snrDb : {-6, 0, 10}) {
    const Signal heard = mixed(noise(65 - snrDb, 5, 24000), clean);
    const Signal faintReference = atLevel(clean, 40);
    EXPECT_NEAR(sii(faintReference, heard, 24000, flatLoss(20)).value_or(NAN),
                speechIntelligibilityIndex(speechDb, raised(speechDb, -snrDb), raised({}, 20)),
                0.01);
  }
  EXPECT_LT(sii(clean, noise(65, 5, 24000), 24000, flatLoss(0)).value_or(NAN), 0.01);
}

TEST(Sii, WithoutAReferenceItFollowsTheTrueIndexInSteadyNoise) {
  const Signal clean = speech(65, 4, 48000);
  for (const double snrDb : {-10, 0, 10, 20}) {
    const Signal heard = mixed(clean, noise(65 - snrDb, 4, 48000));
    EXPECT_NEAR(estimatedSii(heard, 48000, flatLoss(0)),
                sii(clean, heard, 48000, flatLoss(0)).value_or(NAN), 0.1)
        << snrDb;
  }
  const Signal steady = noise(65, 4, 48000);
  EXPECT_LT(estimatedSii(steady, 48000, flatLoss(0)), 0.146);
}

}  // namespace
}  // namespace earshot
