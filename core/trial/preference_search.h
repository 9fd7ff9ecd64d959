// Finds a listener's preferred fitting from paired comparisons.
//
// Each setting of the three Goldilocks controls, on a grid, is a hypothesis about the favourite.
// A listener is taken to choose the fitting that lies nearer to it, in RMS decibels, with logistic
// noise (Bradley and Terry 1952) and the odd lapse. Answers update the hypotheses by Bayes' rule,
// and each pair is the one, among many drawn, whose answer is expected to tell the most.
#pragma once

#include "aid/speech_gain.h"
#include "dsp/random.h"
#include "trial/controls.h"
#include "trial/gain_cap.h"

namespace earshot {

class PreferenceSearch {
 public:
  /// How far each control reaches.
  static constexpr double kRangeDb = 18;

  struct Pair {
    Goldilocks first, second;
  };
  enum class Choice : std::uint8_t { kFirst, kSecond, kNeither };

  /// Fittings are compared as they are heard, after `caps`. The same seed and answers give the
  /// same pairs.
  PreferenceSearch(const Fitting& start, const std::array<GainCap, kEars>& caps,
                   std::uint32_t seed);

  /// The pair to present.
  Pair pair() const { return {grid_[first_].setting, grid_[second_].setting}; }
  void answer(Choice choice);

  /// The mean of the hypotheses.
  Goldilocks estimate() const;

 private:
  struct Hypothesis {
    Goldilocks setting;
    /// The mean of the two ears.
    BandGains heardDb;
    double belief;
  };

  double distanceDb(std::size_t a, std::size_t b) const;
  double uniform() { return (random_() + 1.0) / 2; }
  std::vector<std::size_t> sampleOfBeliefs();
  void choosePair();

  std::vector<Hypothesis> grid_;
  Random random_;
  std::size_t first_ = 0, second_ = 0;
};

}  // namespace earshot
