// Keeps what is heard from being more than 6 dB louder than typical hearing of the same scene.
//
// Typical hearing's energy earns credit, and the output spends it. Credit expires within about
// 20 ms, which makes a smooth limiter; with a lowered ceiling, it also fades up from a much
// quieter mode. At the edges of a pause that is not enough, because filters ring on into the
// silence or start early. There `SpanBudget` cuts the ringing short.
#pragma once

#include "dsp/limiter.h"
#include "engine/span_budget.h"
#include "listener/audiogram.h"

namespace earshot {

class LoudnessGuard {
 public:
  LoudnessGuard(double rateHz, size_t blockFrames);

  /// Audio thread; none of these allocates. `ahead` is `typical`, running
  /// `SpanBudget::kLeadBlocks` early, and `addedDb` is gain that the listener who is
  /// simulated would not get. The sound is delayed by a block.
  void process(Channels& heard, const Channels& typical, const Channels& ahead,
               float addedDb) noexcept;

  /// Lets loudness rise only slowly from where it has been, and judges `tooLoud` afresh. Call it
  /// when a setting changes.
  void fadeUpFromHere() noexcept;

  /// The same, from the quietest that it may have been.
  void fadeUpFromLowest() noexcept;

  /// Forgets past input, but not how loud it was.
  void restart() noexcept;

  /// A noticeable part of the sound has lately been turned down, other than to fade it up.
  bool tooLoud() const noexcept { return warningSeconds_ > 0; }

 private:
  void remember(double typical, double heard, double reductionDb) noexcept;

  LookAheadGain gain_;
  double blockSeconds_, floorEnergy_, ceilingDb_;
  std::array<SpanBudget, kEars> budgets_;
  std::array<double, kEars> credit_{};
  double recentHeard_ = 0, recentTypical_ = 0;
  /// A mean in which each block weighs as much as its typical energy.
  double recentReductionDb_ = 0;
  double warningSeconds_ = 0;
};

}  // namespace earshot
