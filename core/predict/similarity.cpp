#include "predict/similarity.h"

#include <algorithm>

namespace earshot {
namespace {

double cosine(const float* a, const float* b, size_t width) {
  return dot(a, b, width) / (std::sqrt(double{dot(a, a, width)} * dot(b, b, width)) + 1e-30);
}

double alongBestPath(ConstSamples a, ConstSamples b, size_t width) {
  // A path's total distance, and its steps.
  using Path = std::pair<double, double>;
  constexpr Path kNone{1e30, 1};
  std::vector<Path> row(b.size() / width + 1, kNone);
  for (size_t i = 0; i < a.size(); i += width) {
    Path diagonal = i == 0 ? Path{} : kNone;
    for (size_t j = 1; j < row.size(); ++j) {
      const auto [distance, steps] = std::min({diagonal, row[j], row[j - 1]});
      diagonal = row[j];
      row[j] = {distance + 1 - cosine(&a[i], &b[(j - 1) * width], width), steps + 1};
    }
  }
  return 1 - row.back().first / row.back().second;
}

}  // namespace

double frameSimilarity(const Channels& reference, const Channels& heard, size_t width) {
  double total = 0;
  for (size_t frame = 0;; ++frame) {
    const size_t start = frame * width;
    double best = -2;
    for (const Signal& a : reference) {
      for (const Signal& b : heard) {
        if (start < std::min(a.size(), b.size()))
          best = std::max(best, cosine(&a[start], &b[start], width));
      }
    }
    if (best < -1.5) return total / static_cast<double>(std::max<size_t>(frame, 1));
    total += best;
  }
}

double warpedSimilarity(const Channels& reference, const Channels& heard, size_t width) {
  double best = 0;
  for (const Signal& a : reference) {
    for (const Signal& b : heard) best = std::max(best, alongBestPath(a, b, width));
  }
  return best;
}

}  // namespace earshot
