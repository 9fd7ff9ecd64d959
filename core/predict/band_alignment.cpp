#include "predict/band_alignment.h"

#include <algorithm>

#include "dsp/complex_vec.h"
#include "dsp/correlation.h"

namespace earshot {
namespace {

constexpr double kReachSeconds = 0.1;
/// The fine structure is searched at 2 kHz, which is wide enough for one band.
constexpr size_t kSearchStep = 4;
constexpr auto kSearchSamples = static_cast<std::ptrdiff_t>(kSearchStep * kEnvelopeStep);

/// In radians a sample at `kEarRateHz`.
double carrierOf(size_t band) { return 2 * kPi * earBandCentreHz(band) / kEarRateHz; }

/// Each lane takes the sample `offsets` on from its own, or zero past the end. `bands` may run
/// backwards.
template <typename Iterator>
void advanceLanes(const Iterator& bands, std::ptrdiff_t count, const LaneDelays& offsets) {
  const std::ptrdiff_t most = std::ranges::max(offsets);
  if (most == 0) return;
  const auto [a, b, c, d] = offsets;
  std::ptrdiff_t t = 0;
#pragma GCC unroll 4
  for (; t + most < count; ++t) {
    const Vec low = __builtin_shufflevector(bands[t + a], bands[t + b], 0, 5, 2, 7);
    const Vec high = __builtin_shufflevector(bands[t + c], bands[t + d], 0, 5, 2, 7);
    bands[t] = __builtin_shufflevector(low, high, 0, 1, 6, 7);
  }
  for (; t < count; ++t) {
    for (size_t lane = 0; lane < kLanes; ++lane)
      bands[t][lane] = t + offsets[lane] < count ? bands[t + offsets[lane]][lane] : 0;
  }
}

/// In place, and fills the gaps with zeros.
void delayLanes(Envelopes& bands, const LaneDelays& delays) {
  LaneDelays later{}, sooner{};
  for (size_t lane = 0; lane < kLanes; ++lane)
    (delays[lane] > 0 ? later : sooner)[lane] = std::abs(delays[lane]);
  advanceLanes(bands.rbegin(), std::ssize(bands), later);
  advanceLanes(bands.begin(), std::ssize(bands), sooner);
}

std::array<Signal, kLanes> lanesOf(const Envelopes& bands) {
  std::array<Signal, kLanes> lanes;
  for (Signal& lane : lanes) lane.resize(bands.size());
  for (size_t t = 0; t + kLanes <= bands.size(); t += kLanes) {
    const auto rows = transposed({bands[t], bands[t + 1], bands[t + 2], bands[t + 3]});
    for (size_t lane = 0; lane < kLanes; ++lane) store(&lanes[lane][t], flushed(rows[lane]));
  }
  return lanes;
}

/// Sums the motion over each search step, turning each sample to the phase of the first.
std::array<ComplexSignal, kLanes> thinned(const BandResponse& bands, size_t firstBand) {
  std::array<ComplexVec, kSearchStep> turns{};
  for (size_t k = 0; k < kSearchStep * kLanes; ++k) {
    const size_t step = k / kLanes, lane = k % kLanes;
    const double angle = carrierOf(firstBand + lane) * static_cast<double>(step * kEnvelopeStep);
    turns[step].set(lane, std::polar(1.0, -angle));
  }
  Envelopes re(bands.re.size() / kSearchStep), im(re.size());
  for (size_t i = 0; i < re.size(); ++i) {
    ComplexVec total{};
    for (size_t k = 0; k < kSearchStep; ++k) {
      const size_t t = i * kSearchStep + k;
      total = total + turns[k] * ComplexVec{bands.re[t], bands.im[t]};
    }
    re[i] = total.re;
    im[i] = total.im;
  }
  auto reLanes = lanesOf(re), imLanes = lanesOf(im);
  std::array<ComplexSignal, kLanes> lanes;
  for (size_t lane = 0; lane < kLanes; ++lane)
    lanes[lane] = {std::move(reLanes[lane]), std::move(imLanes[lane])};
  return lanes;
}

/// The lag, in samples at `kEarRateHz`, at which two bands' waveforms correlate best. Their
/// correlation is a carrier under a smooth curve, so its peak is near that curve's.
std::ptrdiff_t waveformLag(const ComplexSignal& x, const ComplexSignal& y, double carrier) {
  const size_t reach = framesIn(kReachSeconds, kEnvelopeRateHz) / kSearchStep;
  auto curve = complexCorrelation(x, y, reach);
  const auto strength = [](std::complex<double> z) { return std::norm(z); };
  const std::ptrdiff_t top = std::ranges::max_element(curve, {}, strength) - curve.begin();
  const auto around = static_cast<std::ptrdiff_t>(kPi / carrier) / kSearchSamples + 2;
  const std::ptrdiff_t first = std::max<std::ptrdiff_t>(top - around, 1);
  const std::ptrdiff_t end = std::min(top + around, std::ssize(curve) - 2);
  std::complex<double>* c = curve.data();
  for (std::ptrdiff_t m = first - 1; m < end + 2; ++m)
    c[m] *= std::polar(1.0, -carrier * static_cast<double>(m * kSearchSamples));

  const std::ptrdiff_t middle = static_cast<std::ptrdiff_t>(reach) * kSearchSamples;
  std::pair<double, std::ptrdiff_t> best{0, middle};
  for (std::ptrdiff_t lag = first * kSearchSamples; lag < end * kSearchSamples; ++lag) {
    const auto* p = c + lag / kSearchSamples;
    const double t = static_cast<double>(lag % kSearchSamples) / kSearchSamples;
    // Catmull and Rom's cubic.
    const auto between = p[0] + 0.5 * t *
                                    (p[1] - p[-1] +
                                     t * (2.0 * p[-1] - 5.0 * p[0] + 4.0 * p[1] - p[2] +
                                          t * (3.0 * (p[0] - p[1]) + p[2] - p[-1])));
    const double value = std::real(between * std::polar(1.0, carrier * static_cast<double>(lag)));
    if (value > best.first) best = {value, lag};
  }
  return best.second - middle;
}

/// Returns the whole samples of each lane's shift. The rest is made up here, by turning its phase.
LaneDelays matchFineStructure(HeardBands& bands) {
  const auto x = thinned(bands.reference, bands.firstBand);
  const auto y = thinned(bands.processed, bands.firstBand);
  LaneDelays lags{};
  ComplexVec turn{};
  for (size_t lane = 0; lane < kLanes; ++lane) {
    const double carrier = carrierOf(bands.firstBand + lane);
    const auto lag = static_cast<double>(waveformLag(x[lane], y[lane], carrier));
    lags[lane] = std::lround(lag / kEnvelopeStep);
    turn.set(lane, std::polar(1.0, carrier * std::remainder(lag, kEnvelopeStep)));
  }
  BandResponse& motion = bands.processed;
  for (size_t t = 0; t < motion.re.size(); ++t) {
    const ComplexVec turned = turn * ComplexVec{motion.re[t], motion.im[t]};
    motion.re[t] = turned.re;
    motion.im[t] = turned.im;
  }
  return lags;
}

LaneDelays matchEnvelopes(const HeardBands& bands) {
  const auto x = lanesOf(bands.reference.db), y = lanesOf(bands.processed.db);
  LaneDelays lags{};
  for (size_t lane = 0; lane < kLanes; ++lane)
    lags[lane] = envelopeLag(x[lane], y[lane], framesIn(kReachSeconds, kEnvelopeRateHz));
  return lags;
}

}  // namespace

void alignBands(HeardBands& bands, const LaneDelays& wait) {
  const auto shift = [&](Envelopes BandResponse::* part, LaneDelays lags) {
    std::ranges::transform(wait, lags, lags.begin(), std::minus{});
    delayLanes(bands.reference.*part, wait);
    delayLanes(bands.processed.*part, lags);
  };
  shift(&BandResponse::db, matchEnvelopes(bands));
  if (bands.reference.re.empty()) return;
  const LaneDelays lags = matchFineStructure(bands);
  shift(&BandResponse::re, lags);
  shift(&BandResponse::im, lags);
}

}  // namespace earshot
