#include "predict/srmr.h"

#include <numeric>

#include "dsp/biquad.h"
#include "dsp/frame_spectra.h"
#include "dsp/gammatone.h"
#include "dsp/window.h"

namespace earshot {
namespace {

constexpr size_t kBands = 23, kRates = 8, kSpeechRates = 4;
constexpr double kEnvelopeHz = 4000, kQuality = 2;
constexpr size_t kFrame = 1024, kHop = 256;

using RateEnergies = std::array<double, kRates>;

double bandHz(size_t band, double rateHz) {
  return hzAtCam(std::lerp(camAt(125), camAt(rateHz / 2), static_cast<double>(band) / kBands));
}

/// From 4 to 128 Hz.
double modulationHz(size_t rate) { return 4 * std::exp2(5.0 * static_cast<double>(rate) / 7); }

/// The measure averages the energies of Hamming-windowed frames, which comes to weighting each
/// sample by the windows that cover it.
Signal sampleWeights(size_t samples) {
  const Signal window = hamming(kFrame);
  Signal weights(samples);
  for (size_t start = 0; start + kFrame <= samples; start += kHop) {
    for (size_t t = 0; t < kFrame; ++t) weights[start + t] += window[t] * window[t];
  }
  return weights;
}

std::array<Biquad, kRates> modulationFilters() {
  std::array<Biquad, kRates> filters;
  for (size_t rate = 0; rate < kRates; ++rate) {
    // Widened by as much as the bilinear transform narrows it at this low rate.
    const double turn = 2 * kPi * modulationHz(rate) / kEnvelopeHz;
    const double width = turn / std::sin(turn) / kQuality;
    filters[rate] = Biquad(
        BiquadDesign::fromAnalogue({0, width, 0}, {1, width, 1}, modulationHz(rate), kEnvelopeHz));
  }
  return filters;
}

void measureBands(ConstSamples x, double rateHz, size_t first, ConstSamples weights,
                  RateEnergies* energies) {
  AuditoryFilters ear(rateHz, unitPeakGain(x),
                      [&](size_t lane) { return bandHz(first + lane, rateHz); });
  auto filters = modulationFilters();
  const size_t step = framesIn(1 / kEnvelopeHz, rateHz);
  for (size_t start = 0; start < weights.size(); start += kHop) {
    std::array<Vec, kRates> run{};
    for (size_t n = start; n < std::min(start + kHop, weights.size()); ++n) {
      Vec envelope{};
      for (size_t t = n * step; t < (n + 1) * step; ++t) envelope += abs(ear(x[t]));
      if (n % 4 == 0) ear.flush();
#pragma GCC unroll 8
      for (size_t rate = 0; rate < kRates; ++rate) {
        const Vec modulation = flushed(filters[rate](envelope));
        run[rate] += weights[n] * modulation * modulation;
      }
    }
    for (size_t rate = 0; rate < kRates; ++rate) {
      filters[rate].flush();
      for (size_t lane = 0; lane < kLanes; ++lane) energies[lane][rate] += run[rate][lane];
    }
  }
}

double totalOf(std::span<const RateEnergies> bands, size_t firstRate, size_t endRate) {
  double total = 0;
  for (const RateEnergies& band : bands)
    total = std::accumulate(band.data() + firstRate, band.data() + endRate, total);
  return total;
}

}  // namespace

std::optional<double> srmr(ConstSamples x, double rateHz) {
  const Signal weights = sampleWeights(x.size() / framesIn(1 / kEnvelopeHz, rateHz));
  if (weights.size() < kFrame) return std::nullopt;
  std::array<RateEnergies, roundUp(kBands, kLanes)> energies{};
  for (size_t first = 0; first < kBands; first += kLanes)
    measureBands(x, rateHz, first, weights, &energies[first]);
  const auto bands = std::span(energies).first(kBands);
  const double total = totalOf(bands, 0, kRates);
  if (total == 0) return 0;

  // Only those rates count that fit in the band below which nine tenths of the energy lies.
  size_t top = 0;
  while (totalOf(bands.first(top + 1), 0, kRates) <= 0.9 * total) ++top;
  size_t rates = kSpeechRates + 1;
  while (rates < kRates && modulationHz(rates) * (1 - 0.5 / kQuality) <= erbHz(bandHz(top, rateHz)))
    ++rates;
  return totalOf(bands, 0, kSpeechRates) / totalOf(bands, kSpeechRates, rates);
}

}  // namespace earshot
