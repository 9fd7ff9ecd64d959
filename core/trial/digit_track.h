// The adaptive track of the digits-in-noise test (Smits, Goverts and Festen 2013). The first
// triplet is repeated, 4 dB easier each time, until it is right. After that the SNR falls 2 dB for
// a triplet that is wholly right, and otherwise rises 2 dB.
#pragma once

#include <cstddef>
#include <vector>

namespace earshot {

class DigitTrack {
 public:
  static constexpr double kLeastSnrDb = -30, kMostSnrDb = 20;

  struct Params {
    /// More than four.
    std::size_t triplets = 24;
    double startSnrDb = -10;
  };

  explicit DigitTrack(const Params& params)
      : triplets_(params.triplets), snrsDb_{params.startSnrDb} {}

  /// The triplet to present next, from 0, and its SNR.
  std::size_t triplet() const { return snrsDb_.size() - 1; }
  double snrDb() const { return snrsDb_.back(); }

  void answer(bool right);
  bool done() const { return triplet() >= triplets_; }

  struct Result {
    /// The mean SNR from the fifth triplet to the one that would have come next, and their spread.
    double thresholdDb, deviationDb;
    /// The track met an end of its range among those, so the true threshold may lie beyond it.
    bool atLimit;
  };

  /// Once it is `done`.
  Result result() const;

 private:
  std::size_t triplets_;
  std::vector<double> snrsDb_;
};

}  // namespace earshot
