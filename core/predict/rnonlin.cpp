#include "predict/rnonlin.h"

#include <algorithm>

#include "dsp/frame_spectra.h"
#include "dsp/gammatone.h"
#include "predict/excitation.h"

namespace earshot {
namespace {

/// One ERB apart, from 50 Hz to 12 kHz.
constexpr size_t kBands = 36;
constexpr size_t kStep = 8, kFrame = 120, kReach = 40;
/// Filters within the first of the frame's strongest count fully, and those beyond the second not.
constexpr float kFullDb = 40, kNoneDb = 80;

struct Frame {
  std::array<Vec, kBands / kLanes> correlation, db;
};

/// Four bands of one sound, over a frame and `kReach` to each side.
class SlidingBands {
 public:
  SlidingBands(ConstSamples x, float gain, size_t first)
      : x_(x),
        filters_(kRnonlinRateHz, gain, [first](size_t lane) { return bandHz(first + lane); }) {
    slide(kReach);
  }

  static double bandHz(size_t band) { return hzAtCam(camAt(50) + static_cast<double>(band)); }

  void slide(size_t count) {
    auto* out = std::shift_left(samples.data(), samples.data() + samples.size(),
                                static_cast<std::ptrdiff_t>(count));
    for (ComplexVec& z : std::span(out, count)) {
      z = ComplexVec{};
      if (x_.size() < kStep) continue;
#pragma GCC unroll 8
      for (size_t t = 0; t < kStep; ++t) z = filters_(x_[t]);
      z = flushed(z);
      filters_.flush();
      x_ = x_.subspan(kStep);
    }
  }

  Vec energyFrom(size_t start) const { return dot(&samples[start], &samples[start], kFrame).re; }

  std::array<ComplexVec, kFrame + 2 * kReach> samples{};

 private:
  ConstSamples x_;
  AuditoryFilters filters_;
};

Vec greatestCorrelation(const SlidingBands& x, const SlidingBands& y) {
  // Each lag's energy is a sum from either side of the middle, since differences would cancel.
  constexpr size_t kLags = 2 * kReach + 1;
  std::array<Vec, kLags> energies{};
  Vec side{};
  for (size_t t = kFrame; t-- > 0;) {
    side += norm(y.samples[t]);
    if (t < kLags) energies[t] = side;
  }
  side = Vec{};
  Vec best{};
  for (size_t lag = 0; lag < kLags; ++lag) {
    if (lag > 0) side += norm(y.samples[kFrame + lag - 1]);
    const ComplexVec total = dot(&x.samples[kReach], &y.samples[lag], kFrame);
    best = max(best, norm(flushed((1.0F / sqrt(energies[lag] + side + 1e-30F)) * total)));
  }
  return min(sqrt(best / (x.energyFrom(kReach) + 1e-30F)), splat(1));
}

double weightedMean(const Frame& frame) {
  Vec most = frame.db.front(), total{}, weights{};
  for (const Vec db : frame.db) most = max(most, db);
  const float strongest = std::max({most[0], most[1], most[2], most[3]});
  for (size_t g = 0; g < frame.db.size(); ++g) {
    const Vec weight =
        clamp((frame.db[g] - strongest + kNoneDb) / (kNoneDb - kFullDb), Vec{}, splat(1));
    total += weight * frame.correlation[g];
    weights += weight;
  }
  return sum(total) / sum(weights);
}

}  // namespace

std::optional<double> rnonlin(ConstSamples reference, ConstSamples processed) {
  constexpr size_t kSamples = kFrame * kStep;
  std::vector<Frame> frames(reference.size() / kSamples);
  const float xGain = unitPeakGain(reference), yGain = unitPeakGain(processed);
  for (size_t first = 0; first < kBands; first += kLanes) {
    SlidingBands x(reference, xGain, first), y(processed, yGain, first);
    // Within one band the ear's filter is only a gain, so it changes only the weights.
    Vec earDb{};
    for (size_t lane = 0; lane < kLanes; ++lane)
      earDb[lane] = static_cast<float>(outerAndMiddleEarDb(SlidingBands::bandHz(first + lane)));
    for (Frame& frame : frames) {
      x.slide(kFrame);
      y.slide(kFrame);
      frame.correlation[first / kLanes] = greatestCorrelation(x, y);
      frame.db[first / kLanes] = earDb + kDbPerOctave / 2 * log2(y.energyFrom(kReach) + 1e-30F);
    }
  }
  double total = 0, count = 0;
  for (size_t i = 0; i < frames.size(); ++i) {
    if (xGain * peak(reference.subspan(i * kSamples, kSamples)) < 1e-7F) continue;
    total += weightedMean(frames[i]);
    ++count;
  }
  return count > 0 ? std::optional(total / count) : std::nullopt;
}

}  // namespace earshot
