#include "loss/smearing_matrix.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "dsp/gammatone.h"

namespace earshot {
namespace {

constexpr size_t kPool = 4;
/// Where the sums of 1, 4 and 16 bins start.
constexpr std::array<size_t, 3> kLevelStarts{0, SmearingMatrix::kMostBins,
                                             SmearingMatrix::kMostBins * 5 / 4};
/// From here, at 5.5 kHz, every fourth row is kept.
constexpr size_t kSparseFrom = 64;
constexpr double kNegligible = 1e-6;
/// Entries may share their mean if they lie within this ratio, or this close together.
constexpr double kFlatRatio = 3, kFlatGap = 1e-5;

/// A rounded-exponential filter on each bin, over `columns` bins (Tu 2023, eq. 3.15 and 3.16).
Matrix auditoryFilters(size_t bins, size_t columns, double binHz, double lower, double upper) {
  Matrix filters(bins, Row(columns));
  filters[0][0] = 2 / (lower + upper);
  for (size_t i = 1; i < bins; ++i) {
    const double erb = erbHz(static_cast<double>(i) * binHz);
    const double height = erbHz(0) / erb * 2 / (lower + upper);
    for (size_t j = 0; j < columns; ++j) {
      const double offsetHz = (static_cast<double>(j) - static_cast<double>(i)) * binHz;
      const double g = 4 * std::abs(offsetHz) / (erb * (j < i ? lower : upper));
      if (g < 60) filters[i][j] = height * (1 + g) * std::exp(-g);
    }
  }
  return filters;
}

/// The first rows of the least-norm X with A X = B, that is Aᵀ (A Aᵀ)⁻¹ B.
Matrix solveLeastNorm(const Matrix& a, const Matrix& b) {
  Matrix columns = transposed(a);
  const Matrix solved = solve(product(a, columns), b);
  columns.resize(a.size());
  return product(columns, solved);
}

/// Power that moves a few bins partly cancels where frames overlap, and less so in our three frames
/// than in the model's four. Moving less of it fills a spectral gap to the model's depth.
void holdBack(Row& row, size_t diagonal) {
  constexpr size_t kReach = 6;
  constexpr double kShare = 0.16;
  double held = 0;
  for (size_t j = diagonal - std::min(diagonal, kReach); j <= diagonal + kReach && j < row.size();
       ++j)
    held += kShare * std::exchange(row[j], (1 - kShare) * row[j]);
  row[diagonal] += held;
}

}  // namespace

SmearingMatrix::SmearingMatrix(const Timing& timing, double lowerWidening, double upperWidening)
    : bins_(std::min(timing.smearingFftSize / 2, kMostBins)) {
  const double binHz = timing.rateHz / static_cast<double>(timing.smearingFftSize);
  // The normal filters reach past the last bin, or the top rows would have to make up for
  // their missing halves.
  Matrix matrix =
      solveLeastNorm(auditoryFilters(bins_, bins_ * 3 / 2, binHz, 1, 1),
                     auditoryFilters(bins_, bins_, binHz, lowerWidening, upperWidening));

  Matrix kept;
  for (size_t i = 0; i < bins_; ++i) {
    Row& row = matrix[i];
    row.resize(kMostBins);
    holdBack(row, i);
    const double beside = row[i > 0 ? i - 1 : 1];
    spikes_.push_back(static_cast<float>(std::exchange(row[i], beside) - beside));
    if (i < kSparseFrom || i % kLanes == 0) kept.push_back(row);
  }
  for (size_t first = 0; first < kept.size(); first += kLanes) {
    const size_t before = tiles_.size();
    for (size_t bin = 0; bin < bins_; bin += kPool * kPool * kPool)
      addTiles(std::span(kept).subspan(first, kLanes), bin, kLevelStarts.size() - 1);
    tileCounts_.push_back(tiles_.size() - before);
  }
}

void SmearingMatrix::addTiles(std::span<const Row> rows, size_t first, size_t level) {
  const size_t width = 1UZ << (2 * level);
  std::array<Vec, kPool> tile{};
  bool flat = true, negligible = true;
  for (size_t lane = 0; lane < kLanes; ++lane) {
    for (size_t pool = 0; pool < kPool; ++pool) {
      const auto entries = std::span(rows[lane]).subspan(first + pool * width, width);
      const auto [low, high] = std::ranges::minmax(entries);
      if (std::max(-low, high) < kNegligible) continue;
      negligible = false;
      flat &= high < kFlatRatio * low || high - low < kFlatGap;
      tile[pool][lane] = static_cast<float>(std::reduce(entries.begin(), entries.end()) /
                                            static_cast<double>(width));
    }
  }
  if (negligible) return;
  if (flat) {
    tileInputs_.push_back(static_cast<std::uint16_t>(kLevelStarts[level] + first / width));
    tiles_.push_back(tile);
    return;
  }
  for (size_t pool = 0; pool < kPool; ++pool) addTiles(rows, first + pool * width, level - 1);
}

void SmearingMatrix::apply(Samples power, Samples smeared) const noexcept {
  // The sums in fours follow the bins, so one pass goes on to sum those in turn.
  for (size_t from = 0; from < kLevelStarts.back(); from += kPool * kLanes) {
    const float* p = &power[from];
    const auto t = transposed({load(p), load(p + 4), load(p + 8), load(p + 12)});
    store(&power[kMostBins + from / kPool], (t[0] + t[1]) + (t[2] + t[3]));
  }
  const auto* tile = tiles_.data();
  const std::uint16_t* tileInput = tileInputs_.data();
  std::array<float, kSparseFrom + (kMostBins - kSparseFrom) / kLanes + 1> kept;
  float* next = kept.data();
  for (const size_t count : tileCounts_) {
    Vec total{};
    for (const auto* end = tile + count; tile != end; ++tile) {
      const float* x = &power[*tileInput++];
      const auto& m = *tile;
      total += (m[0] * x[0] + m[1] * x[1]) + (m[2] * x[2] + m[3] * x[3]);
    }
    store(next, total);
    next += kLanes;
  }
  *next = next[-1];

  const float *spikes = spikes_.data(), *knot = &kept[kSparseFrom];
  const auto put = [&](size_t bin, Vec spread) {
    store(&smeared[bin], spread + load(spikes + bin) * load(&power[bin]));
  };
  for (size_t bin = 0; bin < kSparseFrom; bin += kLanes) put(bin, load(&kept[bin]));
  for (size_t bin = kSparseFrom, end = bins_; bin < end; bin += kLanes, ++knot)
    put(bin, knot[0] + (knot[1] - knot[0]) * Vec{0, 0.25F, 0.5F, 0.75F});
}

}  // namespace earshot
