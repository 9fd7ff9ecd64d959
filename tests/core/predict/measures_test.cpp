#include <gtest/gtest.h>

#include <map>

#include "engine/simulated_recording.h"
#include "support/scoring.h"
#include "support/sounds.h"

namespace earshot {
namespace {

constexpr double kScoredHz = 24000, kScoredSeconds = 3;

/// With a recording's faint background, where `speech` has digital silence.
Signal sentence() {
  return mixed(speech(65, kScoredSeconds, kScoredHz), noise(15, kScoredSeconds, kScoredHz, 2));
}
Signal hiss(double dbSpl) { return noise(dbSpl, kScoredSeconds, kScoredHz); }

/// Turned so that more is better.
double meritBy(const Measure& measure, const Signal& reference, const Signal& processed) {
  return (measure.isDistance ? -1 : 1) * scoreBy(measure.name, reference, processed, kScoredHz);
}

TEST(Measures, LessNoiseIsAlwaysBetter) {
  const Signal clean = sentence();
  for (const Measure& measure : measures()) {
    if (measure.group == Measure::Group::kLoudness) continue;
    double last = -std::numeric_limits<double>::infinity();
    for (const double snrDb : {-5, 5, 15, 25}) {
      const double merit = meritBy(measure, clean, mixed(clean, hiss(65 - snrDb)));
      EXPECT_GT(merit, last) << measure.name << " at " << snrDb << " dB SNR";
      last = merit;
    }
  }
}

TEST(Measures, CleanSpeechIsAtTheTopAndSilenceAtTheBottom) {
  const std::map<std::string_view, std::pair<double, double>> ends{
      {"haspi", {1, 0}},    {"haspi-v1", {1, 0}}, {"stoi", {1, 0}},      {"estoi", {1, 0}},
      {"mbstoi", {1, 0}},   {"csii", {1, 0.03}},  {"csii-mid", {1, 0}},  {"ncm", {1, 0}},
      {"fwsnr", {35, -10}}, {"hasqi", {1, 0}},    {"psm", {1, 0}},       {"psm-asym", {1, 0}},
      {"psm-fb", {1, 0}},   {"qc", {1, 0}},       {"qc-rising", {1, 0}}, {"moore-rnonlin", {1, 0}},
      {"lpd", {0, 1}},      {"isd", {0, 100}},    {"llr", {0, 2}}};
  const Signal clean = sentence(), silence(clean.size());
  for (const auto& [name, values] : ends) {
    EXPECT_NEAR(scoreBy(name, clean, clean, kScoredHz), values.first, 0.005) << name;
    EXPECT_NEAR(scoreBy(name, clean, silence, kScoredHz), values.second, 0.01) << name;
  }
  for (const auto* name : {"moore-d", "lar", "wssd"}) {
    EXPECT_NEAR(scoreBy(name, clean, clean, kScoredHz), 0, 1e-6) << name;
    EXPECT_GT(scoreBy(name, clean, silence, kScoredHz),
              scoreBy(name, clean, mixed(clean, hiss(65)), kScoredHz))
        << name;
  }
  for (const auto* name : {"sii", "siib", "srmr", "sii-estimated", "loudness", "loudness-phon"})
    EXPECT_EQ(scoreBy(name, clean, silence, kScoredHz), 0) << name;
}

TEST(Measures, ADelayDoesNotChangeTheScore) {
  const Signal clean = sentence(), noisy = mixed(clean, hiss(55));
  for (const Measure& measure : measures()) {
    if (!measure.needs.reference) continue;
    const double prompt = meritBy(measure, clean, noisy);
    EXPECT_NEAR(meritBy(measure, clean, joined(Signal(7777), noisy)), prompt,
                0.005 * std::max(1.0, std::abs(prompt)))
        << measure.name;
  }
}

TEST(Measures, ThoseThatIgnoreLevelDoSoOver120Decibels) {
  const Signal clean = sentence(), noisy = mixed(clean, hiss(55));
  for (const Measure& measure : measures()) {
    if (measure.needs.ownEar || measure.name == "isd" || measure.name == "siib") continue;
    const double plain = meritBy(measure, clean, noisy);
    EXPECT_NEAR(meritBy(measure, atLevel(clean, 120), atLevel(noisy, 0)), plain,
                0.001 * std::abs(plain))
        << measure.name;
  }
}

TEST(Measures, ASilentOrVeryShortReferenceHasNoScore) {
  for (const Measure& measure : measures()) {
    for (const Signal& x : {Signal(48000), excerpt(sentence(), 0, 4000), Signal{1}, Signal{}}) {
      if (measure.needs.reference || x.size() < 48000) {
        EXPECT_TRUE(std::isnan(meritBy(measure, x, x))) << measure.name << x.size();
      }
    }
  }
}

TEST(Measures, OddSoundsGetAFiniteScoreOrNone) {
  Signal click(12000), square = tone(200, 194, 0.5, kScoredHz);
  click[6000] = 1e5F;
  for (float& sample : square) sample = std::copysign(1e5F, sample);
  const Channels odd{click, square, Signal(12000, 1), tone(1000, -60, 0.5, kScoredHz),
                     speech(65, 0.7, kScoredHz)};
  std::vector<const Measure*> all;
  for (const Measure& measure : measures()) all.push_back(&measure);
  for (size_t pair = 0; pair < odd.size() * odd.size(); ++pair) {
    const Channels x{odd[pair / odd.size()]}, y{odd[pair % odd.size()]};
    const Listener& listener = preset(pair % 2 == 0 ? "normal" : "N7");
    const auto results =
        score(all, {recordingOf(x, kScoredHz), recordingOf(y, kScoredHz), {}}, listener);
    for (size_t i = 0; i < all.size(); ++i) {
      for (const double value : results[i].front())
        EXPECT_TRUE(std::isfinite(value)) << all[i]->name << ", pair " << pair;
    }
  }
}

TEST(Measures, ThoseWithAnEarFallWithTheLossAndRiseWithAnAid) {
  const Signal clean = sentence();
  const Signal aided = throughAid(clean, kScoredHz, prescribed("nal-r", preset("N4")).left);
  for (const auto* name : {"haspi", "haspi-v1", "sii", "sii-estimated", "loudness"}) {
    const double unaided = scoreBy(name, clean, clean, kScoredHz, preset("N4").left);
    EXPECT_LT(unaided, scoreBy(name, clean, clean, kScoredHz, preset("N2").left) / 2) << name;
    EXPECT_GT(scoreBy(name, clean, aided, kScoredHz, preset("N4").left), 2 * unaided) << name;
  }
  EXPECT_GT(scoreBy("hasqi", clean, aided, kScoredHz, preset("N4").left), 0.8);
  EXPECT_LT(scoreBy("hasqi", clean, clean, kScoredHz, preset("N4").left), 0.3);
}

TEST(Measures, ASoundInTwoStretchesScoresAsItDoesInOne) {
  // Past half a minute, the ear model works in stretches.
  const Signal clean = speech(75, 8, kScoredHz), noisy = mixed(clean, noise(65, 8, kScoredHz));
  const auto repeated = [](const Signal& x, int times) {
    Signal whole;
    while (times-- > 0) whole = joined(whole, x);
    return whole;
  };
  for (const auto* name : {"haspi", "hasqi"}) {
    EXPECT_NEAR(scoreBy(name, repeated(clean, 4), repeated(noisy, 4), kScoredHz, flatLoss(30)),
                scoreBy(name, repeated(clean, 3), repeated(noisy, 3), kScoredHz, flatLoss(30)),
                0.003)
        << name;
  }
}

TEST(Measures, TheSimulatorRunsOnceForAllThatNeedIt) {
  const Channels clean{sentence()};
  const Listener& listener = preset("N3");
  int openings = 0;
  Recording counted = recordingOf(clean, kScoredHz);
  counted.open = [&](size_t /*ear*/) {
    ++openings;
    return readerOf(clean.front());
  };
  const Recording plain = recordingOf(clean, kScoredHz);
  const auto results = score(
      std::array{valueNamed("stoi").first, valueNamed("ncm").first, valueNamed("estoi").first},
      {plain, plain, simulatedRecording(counted, listener)}, listener);
  EXPECT_EQ(openings, 1);
  const Signal heard = throughLoss(clean.front(), kScoredHz, listener.left);
  EXPECT_NEAR(results[2][0][0], scoreBy("estoi", clean.front(), heard, kScoredHz), 0.005);
}

}  // namespace
}  // namespace earshot
