#include "predict/mbstoi.h"

#include <algorithm>
#include <iterator>

#include "dsp/frame_spectra.h"
#include "predict/cancellation.h"
#include "predict/stoi_frames.h"

namespace earshot {
namespace {

/// Each band's `InterauralPowers`, frame by frame.
using Tracks = std::array<std::vector<InterauralPowers>, kStoiBands>;

Tracks tracksOf(const EarPair& ears, const std::vector<size_t>& starts) {
  const float gain = std::min(unitPeakGain(ears[0]), unitPeakGain(ears[1]));
  JoinedFrames leftFrames(ears[0], starts, gain), rightFrames(ears[1], starts, gain);
  const auto edges = stoiBandEdges();
  Tracks tracks;
  tracks.fill(std::vector<InterauralPowers>(leftFrames.size()));
  std::vector<InterauralPowers> bins(roundUp(edges.back(), kLanes));
  for (size_t frame = 0; frame < leftFrames.size(); ++frame) {
    const Spectrum &left = leftFrames.next(), &right = rightFrames.next();
    for (size_t k = 0; k < bins.size(); k += kLanes) {
      const Vec lr = load(&left.re[k]), li = load(&left.im[k]);
      const Vec rr = load(&right.re[k]), ri = load(&right.im[k]);
      std::ranges::copy(
          transposed({left.power(k), right.power(k), lr * rr + li * ri, li * rr - lr * ri}),
          &bins[k]);
    }
    for (size_t band = 0; band < kStoiBands; ++band) {
      Vec total{};
      for (size_t k = edges[band]; k < edges[band + 1]; ++k) total += bins[k];
      tracks[band][frame] = flushed(total);
    }
  }
  return tracks;
}

SegmentCovariances covariancesOf(const InterauralPowers* x, const InterauralPowers* y) {
  Vec xMean{}, yMean{};
  for (size_t t = 0; t < kSegmentFrames; ++t) {
    xMean += x[t] * (1.0F / kSegmentFrames);
    yMean += y[t] * (1.0F / kSegmentFrames);
  }
  SegmentCovariances sums{};
  for (size_t t = 0; t < kSegmentFrames; ++t) {
    const Vec a = x[t] - xMean, b = y[t] - yMean;
#pragma GCC unroll 4
    for (size_t row = 0; row < kLanes; ++row) {
      sums.xx[row] += a[row] * a;
      sums.yy[row] += b[row] * b;
      sums.xy[row] += a[row] * b;
    }
  }
  return sums;
}

}  // namespace

std::optional<double> mbstoi(const EarPair& reference, const EarPair& processed) {
  std::vector<size_t> starts;
  std::ranges::set_union(framesWithSpeech(reference[0]), framesWithSpeech(reference[1]),
                         std::back_inserter(starts));
  if (starts.size() <= kSegmentFrames) return std::nullopt;
  const Tracks x = tracksOf(reference, starts), y = tracksOf(processed, starts);
  const size_t segments = x.front().size() - kSegmentFrames + 1;
  double total = 0;
  for (size_t band = 0; band < kStoiBands; ++band) {
    const Cancellation cancellation(stoiBandHz(static_cast<double>(band)));
    for (size_t i = 0; i < segments; ++i) {
      const SegmentCovariances sums = covariancesOf(&x[band][i], &y[band][i]);
      Listening best = cancellation.best(sums);
      for (size_t ear = 0; ear < reference.size(); ++ear) {
        best = std::ranges::max(best, {sums.xx[ear][ear], sums.yy[ear][ear], sums.xy[ear][ear]}, {},
                                &Listening::merit);
      }
      total += best.correlation();
    }
  }
  return total / static_cast<double>(segments * kStoiBands);
}

}  // namespace earshot
