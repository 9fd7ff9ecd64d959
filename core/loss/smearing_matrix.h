// The matrix that smears a power spectrum (Baer and Moore 1993): a normal ear, given the
// smeared spectrum, has the excitation that widened auditory filters have for the original.
#pragma once

#include "dsp/matrix.h"
#include "loss/timing.h"

namespace earshot {

/// Stored four rows at a time. Apart from a spike on the diagonal, the entries mostly vary
/// slowly, so 4 or 16 neighbouring bins share one entry, and negligible entries are left out.
/// Where the filters are many bins wide, every fourth row is kept and the rest are interpolated.
class SmearingMatrix {
 public:
  /// The model has nothing to say about higher bins.
  static constexpr size_t kMostBins = 256;
  /// The bins, their sums in fours, and their sums in sixteens.
  static constexpr size_t kWorkSize = kMostBins + kMostBins / 4 + kMostBins / 16;

  SmearingMatrix(const Timing& timing, double lowerWidening, double upperWidening);

  /// A multiple of 16.
  size_t bins() const noexcept { return bins_; }

  /// `power` has `kWorkSize` values: `bins()` powers, zeros up to `kMostBins`, and then scratch
  /// space. Does not allocate.
  void apply(Samples power, Samples smeared) const noexcept;

 private:
  /// Covers 4 × 4^`level` bins from `first`, with as few tiles as will do.
  void addTiles(std::span<const Row> rows, size_t first, size_t level);

  size_t bins_;
  Signal spikes_;
  /// For each four rows that are kept.
  std::vector<size_t> tileCounts_;
  /// A tile is four rows by four consecutive values of `power`, from this one.
  std::vector<std::uint16_t> tileInputs_;
  std::vector<std::array<Vec, 4>> tiles_;
};

}  // namespace earshot
