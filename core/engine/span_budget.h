// The loudness rule itself, for one ear: how far the next block must be turned down if no span of
// 400 ms, starting at any sample, is to pass its ceiling above typical hearing. Beyond what is
// known ahead, typical hearing is taken to be silent.
#pragma once

#include "dsp/signal.h"

namespace earshot {

class SpanBudget {
 public:
  static constexpr double kSpanSeconds = 0.4;
  /// About 15 ms, which the chain's own delay provides even for the microphone.
  static constexpr size_t kLeadBlocks = 10;

  /// Silence is allowed `floorPower`.
  SpanBudget(double rateHz, size_t blockFrames, double ceilingDb, double floorPower);

  /// Audio thread; none of these allocates. `advance` moves to the next block, and returns the
  /// most that its power may be multiplied by; `spend` then records what it was multiplied by.
  /// `ahead` is typical hearing `kLeadBlocks` later.
  double advance(ConstSamples heard, ConstSamples typical, ConstSamples ahead) noexcept;
  void spend(double powerGain) noexcept;
  void reset() noexcept;

  /// Typical hearing's energy, up to `kLeadBlocks` after this block.
  double typicalEnergy(size_t blocksAhead) const noexcept { return energies_[blocksAhead]; }

 private:
  struct Sample {
    double earned, wanted;
  };

  double ceiling_, floorPower_;
  std::array<double, kLeadBlocks + 1> energies_{};
  std::vector<Sample> block_;
  /// For each earlier block, oldest first: the least that any span starting in it has left. The
  /// spans of the first two can end in this block.
  std::vector<double> balances_;
};

}  // namespace earshot
