// In a trial, a small step up in gain is heard at once, and the rest of a large one fades up.
#pragma once

#include <algorithm>
#include <array>

#include "listener/audiogram.h"

namespace earshot {

class RiseLimit {
 public:
  static constexpr float kFreeStepDb = 6, kDbPerSecond = 20;

  /// Each ear's gain for speech.
  using GainsDb = std::array<float, kEars>;

  explicit RiseLimit(double blockSeconds)
      : riseDb_(kDbPerSecond * static_cast<float>(blockSeconds)) {}

  /// Audio thread; neither allocates. `restart` allows whatever comes next.
  void restart() noexcept { allowedDb_.fill(kAnyDb); }

  /// Once a block: how far to turn down a path with these gains. Zero or less.
  float trimDb(const GainsDb& gainsDb) noexcept {
    float trim = 0;
    for (std::size_t ear = 0; ear < kEars; ++ear) {
      allowedDb_[ear] = std::min(allowedDb_[ear] + riseDb_, gainsDb[ear] + kFreeStepDb);
      trim = std::min(trim, allowedDb_[ear] - gainsDb[ear]);
    }
    return trim;
  }

 private:
  static constexpr float kAnyDb = 200;

  float riseDb_;
  GainsDb allowedDb_{kAnyDb, kAnyDb};
};

}  // namespace earshot
