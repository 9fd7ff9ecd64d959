#include <gtest/gtest.h>

#include "support/expected_measures.h"
#include "support/scoring.h"
#include "support/sounds.h"

namespace earshot {
namespace {

TEST(Peers, HaspiAndStoiMatchPyclarityAndPystoi) {
  constexpr std::array kNames{"haspi", "stoi", "estoi"};
  constexpr double kHz = expected::kMeasureRateHz;
  for (const auto& [levels, dbSpl, snrDb, scores] : expected::kScores) {
    const Signal clean = speech(dbSpl, expected::kSeconds, kHz);
    const Signal noisy = mixed(clean, noise(dbSpl - snrDb, expected::kSeconds, kHz));
    const Audiogram ear = audiogramOf(expected::kFrequenciesHz, levels);
    for (size_t i = 0; i < scores.size(); ++i) {
      EXPECT_NEAR(scoreBy(kNames[i], clean, noisy, kHz, ear), scores[i], i == 0 ? 0.02 : 0.005)
          << kNames[i] << " at " << snrDb << " dB SNR";
    }
  }
}

TEST(Peers, TheOtherMeasuresMatchTheirs) {
  for (const auto& [name, rateHz, levels, dbSpl, snrDb, value, within] : expected::kPeerValues) {
    const Signal clean = mixed(speech(dbSpl, expected::kSeconds, rateHz),
                               noise(dbSpl - 45, expected::kSeconds, rateHz, 2));
    const Signal hiss = noise(dbSpl - snrDb, expected::kSeconds, rateHz);
    Channels heard{mixed(clean, hiss)};
    if (name == "mbstoi")
      heard.push_back(mixed(clean, delayed(hiss, expected::kEarDelayFrames), 0.7F));
    EXPECT_NEAR(
        scoreOfEars(name, {clean}, heard, rateHz, audiogramOf(expected::kFrequenciesHz, levels)),
        value, within)
        << name << " at " << snrDb << " dB SNR";
  }
}

}  // namespace
}  // namespace earshot
