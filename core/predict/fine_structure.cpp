#include "predict/fine_structure.h"

#include "dsp/complex_vec.h"
#include "dsp/window.h"
#include "predict/cepstra.h"

namespace earshot {
namespace {

constexpr size_t kStride = 2, kTaps = 2 * kSegmentStep / kStride;
/// In strides, and the model's lags in each.
constexpr size_t kReach = 4, kLags = 2 * kReach + 1, kSubsteps = kStride * kEnvelopeStep;
/// Below this band a segment holds so few cycles that it matters where in them it starts, and the
/// real waveforms are compared. Above, the analytic signals are.
constexpr size_t kFirstAnalyticBand = 8;
/// The model adds faint noise to the motion, so an inaudible band covaries this much by chance.
constexpr float kChanceCovariance = 0.1F;
constexpr float kSilentEnergy = 1e-9F;

class SegmentComparer {
 public:
  explicit SegmentComparer(size_t firstBand)
      : window_(hann(kTaps, 0.45)), analytic_(firstBand >= kFirstAnalyticBand) {
    for (size_t lag = 0; lag < kLags; ++lag) {
      const size_t apart = std::max(lag, kReach) - std::min(lag, kReach);
      unbias_[lag] = 1 / dot(window_.data(), &window_[apart], kTaps - apart);
    }
    for (size_t k = 0; k < kSubsteps * kLanes; ++k) {
      const size_t step = k / kLanes, lane = k % kLanes;
      const double turn = 2 * kPi * earBandCentreHz(firstBand + lane) * kSubsteps / kEarRateHz;
      const double share = static_cast<double>(step) / kSubsteps;
      fromEarlier_[step].set(lane, std::polar(1 - share, turn * share));
      fromLater_[step].set(lane, std::polar(share, turn * (share - 1)));
    }
  }

  /// The covariance and the reference's level.
  std::pair<Vec, Vec> at(const HeardBands& bands, size_t centre) {
    const Vec xEnergy = unbias_[kReach] * cut(bands.reference, centre, x_.data());
    const Vec yEnergy = unbias_[kReach] * cut(bands.processed, centre, &y_[kReach]);
    if (!analytic_) {
      for (ComplexVec& z : x_) z.im = Vec{};
    }
    std::array<ComplexVec, kLags> sums{};
    for (size_t lag = 0; lag < kLags; ++lag)
      sums[lag] = splat(unbias_[lag]) * dot(x_.data(), &y_[lag], kTaps);
    Vec most = abs(sums.back().re);
    for (size_t lag = 0; lag + 1 < kLags; ++lag) {
      for (size_t step = 0; step < kSubsteps; ++step)
        most =
            max(most, abs((sums[lag] * fromEarlier_[step] + sums[lag + 1] * fromLater_[step]).re));
    }
    const Vec covariance = min(most / sqrt(xEnergy * yEnergy + 1e-30F), splat(1));
    return {yEnergy > kSilentEnergy ? covariance : splat(kChanceCovariance),
            sqrt(analytic_ ? xEnergy : 2 * xEnergy)};
  }

 private:
  /// Writes a windowed segment, and returns its energy.
  Vec cut(const BandResponse& side, size_t centre, ComplexVec* out) const {
    ComplexVec total{};
    for (size_t i = 0; i < kTaps; ++i) {
      // Before the start, this wraps round to past the end.
      const size_t t = centre + i * kStride - kSegmentStep;
      out[i] = t < side.re.size() ? splat(window_[i]) * ComplexVec{side.re[t], side.im[t]}
                                  : ComplexVec{};
      total = total + out[i];
    }
    const ComplexVec lessMean = splat(-1.0F / kTaps) * total;
    Vec energy{};
    for (ComplexVec& z : std::span(out, kTaps)) {
      if (!analytic_) z = z + lessMean;
      energy += analytic_ ? norm(z) : z.re * z.re;
    }
    return energy;
  }

  Signal window_;
  bool analytic_;
  std::array<float, kLags> unbias_{};
  std::array<ComplexVec, kSubsteps> fromEarlier_{}, fromLater_{};
  std::array<ComplexVec, kTaps> x_{};
  std::array<ComplexVec, kTaps + 2 * kReach> y_{};
};

}  // namespace

double FineStructure::Segment::loudnessDb() const {
  Vec total{};
  for (size_t band = 0; band < kEarBands; band += kLanes)
    total += exp2(load(&db[band]) * (1 / kDbPerOctave));
  return gainToDb(sum(total) / kEarBands);
}

void FineStructure::add(const HeardBands& bands) {
  SegmentComparer comparer(bands.firstBand);
  bands.forEachFrame(kSegmentStep, segments_.size(), [&](size_t index, size_t centre) {
    const auto [covariance, db] = comparer.at(bands, centre);
    store(&segments_[index].covariance[bands.firstBand], covariance);
    store(&segments_[index].db[bands.firstBand], db);
  });
}

std::vector<FineStructure::Segment> FineStructure::audibleSegments() && {
  std::erase_if(segments_, [](const Segment& s) { return s.loudnessDb() <= kAudibleDb; });
  return std::move(segments_);
}

}  // namespace earshot
