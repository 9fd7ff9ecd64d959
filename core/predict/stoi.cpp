#include "predict/stoi.h"

#include <algorithm>
#include <numeric>

#include "dsp/frame_spectra.h"
#include "predict/stoi_frames.h"

namespace earshot {
namespace {

constexpr size_t kGroups = ceilDiv(kStoiBands, kLanes);
/// Distortion counts down to a signal-to-distortion ratio of −15 dB.
constexpr float kClip = 6.62341325F;
constexpr float kTiny = 1e-30F;

/// One frame's band amplitudes; the last lane is zero.
using Bands = std::array<Vec, kGroups>;
using Segment = std::array<Bands, kSegmentFrames>;
using SegmentView = std::span<const Bands, kSegmentFrames>;

std::vector<Bands> envelopes(ConstSamples x, const std::vector<size_t>& starts) {
  const auto edges = stoiBandEdges();
  JoinedFrames frames(x, starts, unitPeakGain(x));
  Signal power(roundUp(edges.back(), kLanes));
  std::vector<Bands> result(frames.size());
  for (Bands& bands : result) {
    const Spectrum& spectrum = frames.next();
    for (size_t k = 0; k < edges.back(); k += kLanes) store(&power[k], spectrum.power(k));
    for (size_t band = 0; band < kStoiBands; ++band) {
      Vec total{};
      size_t k = edges[band];
      for (; k + kLanes <= edges[band + 1]; k += kLanes) total += load(&power[k]);
      bands[band / kLanes][band % kLanes] =
          std::accumulate(&power[k], power.data() + edges[band + 1], sum(total));
    }
    for (Vec& group : bands) group = sqrt(group);
  }
  return result;
}

/// Gives each band zero mean and unit norm over time.
Segment normalisedInTime(SegmentView segment) {
  Bands mean{}, scale{};
  for (const Bands& frame : segment) {
    for (size_t g = 0; g < kGroups; ++g) mean[g] += frame[g] * (1.0F / kSegmentFrames);
  }
  Segment result;
  for (size_t t = 0; t < kSegmentFrames; ++t) {
    for (size_t g = 0; g < kGroups; ++g) {
      result[t][g] = segment[t][g] - mean[g];
      scale[g] += result[t][g] * result[t][g];
    }
  }
  for (Vec& group : scale) group = 1.0F / sqrt(group + kTiny);
  for (Bands& frame : result) {
    for (size_t g = 0; g < kGroups; ++g) frame[g] *= scale[g];
  }
  return result;
}

float clippedCorrelation(SegmentView x, SegmentView y) {
  Segment clipped;
  for (size_t g = 0; g < kGroups; ++g) {
    Vec xEnergy{}, yEnergy{};
    for (size_t t = 0; t < kSegmentFrames; ++t) {
      xEnergy += x[t][g] * x[t][g];
      yEnergy += y[t][g] * y[t][g];
    }
    const Vec match = sqrt(xEnergy) / sqrt(yEnergy + kTiny);
    for (size_t t = 0; t < kSegmentFrames; ++t)
      clipped[t][g] = min(match * y[t][g], kClip * x[t][g]);
  }
  const Segment a = normalisedInTime(x), b = normalisedInTime(clipped);
  Vec total{};
  for (size_t t = 0; t < kSegmentFrames; ++t) {
    total += (a[t][0] * b[t][0] + a[t][1] * b[t][1]) + (a[t][2] * b[t][2] + a[t][3] * b[t][3]);
  }
  return sum(total) / kStoiBands;
}

float spectralCorrelation(SegmentView x, SegmentView y) {
  const Segment a = normalisedInTime(x), b = normalisedInTime(y);
  float total = 0;
  for (size_t t = 0; t < kSegmentFrames; ++t) {
    Vec aSum{}, bSum{}, aa{}, bb{}, ab{};
    for (size_t g = 0; g < kGroups; ++g) {
      aSum += a[t][g];
      bSum += b[t][g];
      aa += a[t][g] * a[t][g];
      bb += b[t][g] * b[t][g];
      ab += a[t][g] * b[t][g];
    }
    const auto sums = transposed({aa, bb, ab, aSum});
    const Vec totals = (sums[0] + sums[1]) + (sums[2] + sums[3]);
    const float aTotal = totals[3], bTotal = sum(bSum);
    const Vec centred =
        totals - Vec{aTotal * aTotal, bTotal * bTotal, aTotal * bTotal, 0} * (1.0F / kStoiBands);
    const float spread = centred[0] * centred[1];
    if (spread > 1e-14F) total += centred[2] / std::sqrt(spread);
  }
  return total / kSegmentFrames;
}

std::optional<double> meanOverSegments(ConstSamples reference, ConstSamples processed,
                                       float (*correlation)(SegmentView, SegmentView)) {
  const std::vector<size_t> starts = framesWithSpeech(reference);
  if (starts.size() <= kSegmentFrames) return std::nullopt;
  const std::vector<Bands> x = envelopes(reference, starts);
  const std::vector<Bands> y = envelopes(processed, starts);
  const size_t segments = x.size() - kSegmentFrames + 1;
  double total = 0;
  for (size_t i = 0; i < segments; ++i) {
    total += correlation(SegmentView(&x[i], kSegmentFrames), SegmentView(&y[i], kSegmentFrames));
  }
  // Rounding can carry a perfect correlation past one.
  return std::min(total / static_cast<double>(segments), 1.0);
}

}  // namespace

std::optional<double> stoi(ConstSamples reference, ConstSamples processed) {
  return meanOverSegments(reference, processed, clippedCorrelation);
}

std::optional<double> estoi(ConstSamples reference, ConstSamples processed) {
  return meanOverSegments(reference, processed, spectralCorrelation);
}

}  // namespace earshot
