#include "trial/digit_track.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

namespace earshot {
namespace {

constexpr double kStepDb = 2, kFirstStepDb = 4;
constexpr std::size_t kUncounted = 4;

}  // namespace

void DigitTrack::answer(bool right) {
  if (triplet() == 0 && !right && snrDb() < kMostSnrDb) {
    snrsDb_.back() = std::min(snrDb() + kFirstStepDb, kMostSnrDb);
    return;
  }
  snrsDb_.push_back(std::clamp(snrDb() + (right ? -kStepDb : kStepDb), kLeastSnrDb, kMostSnrDb));
}

DigitTrack::Result DigitTrack::result() const {
  const auto counted = std::span(snrsDb_).subspan(kUncounted);
  const auto count = static_cast<double>(counted.size());
  const double mean = std::reduce(counted.begin(), counted.end()) / count;
  double squares = 0;
  for (const double db : counted) squares += (db - mean) * (db - mean);
  const auto [least, most] = std::ranges::minmax(counted);
  return {mean, std::sqrt(squares / (count - 1)), least <= kLeastSnrDb || most >= kMostSnrDb};
}

}  // namespace earshot
