#include "predict/ncm.h"

#include "dsp/biquad.h"
#include "dsp/complex_vec.h"
#include "dsp/convolver.h"
#include "dsp/frame_spectra.h"
#include "dsp/interpolate.h"
#include "dsp/moments.h"
#include "dsp/resampler.h"
#include "dsp/window.h"
#include "predict/speech_bands.h"

namespace earshot {
namespace {

constexpr size_t kBands = 20, kOrder = 4;
/// Envelopes are averaged down to the first rate, and resampled from there to the second.
constexpr size_t kAveragedHz = 800, kEnvelopeHz = 32;

/// Evenly spaced along the cochlea, by Greenwood's map, from 300 Hz to 600 Hz below the top.
double edgeHz(size_t edge, double rateHz) {
  constexpr double kOffsetHz = 165, kLowest = 300 + kOffsetHz;
  const double span = (rateHz / 2 - 600 + kOffsetHz) / kLowest;
  return kLowest * std::pow(span, static_cast<double>(edge) / kBands) - kOffsetHz;
}

std::array<BiquadDesign, kOrder> butterworthBandPass(double lowHz, double highHz, double rateHz) {
  const double low = std::tan(kPi * lowHz / rateHz), high = std::tan(kPi * highHz / rateHz);
  const double centre = std::sqrt(low * high), width = (high - low) / centre;
  std::array<BiquadDesign, kOrder> sections;
  for (size_t i = 0; i < kOrder; ++i) {
    // Each pole of the low-pass prototype becomes two.
    const auto half = std::polar(width / 2, kPi * (i < 2 ? 5 : 7) / 8);
    const auto pole = half + (i % 2 == 0 ? 1.0 : -1.0) * std::sqrt(half * half - 1.0);
    sections[i] = BiquadDesign::fromAnalogue({0, width, 0}, {1, -2 * pole.real(), std::norm(pole)},
                                             std::atan(centre) * rateHz / kPi, rateHz);
  }
  return sections;
}

/// The Hilbert transformer, good from 150 Hz at 16 kHz.
Signal quadratureFilter() {
  constexpr size_t kTaps = 255;
  Signal taps = hann(kTaps, 1);
  for (size_t i = 0; i < kTaps; ++i) {
    const double offset = static_cast<double>(i) - (kTaps - 1) / 2.0;
    taps[i] *= i % 2 == 0 ? static_cast<float>(2 / (kPi * offset)) : 0;
  }
  return taps;
}

Channels envelopesOf(ConstSamples x, double rateHz) {
  // Filtering and the Hilbert transform commute, so one transform serves every band.
  const Signal taps = quadratureFilter(), delayed = convolve(x, taps);
  const float* quadrature = &delayed[taps.size() / 2];
  const float gain = unitPeakGain(x);
  const size_t step = static_cast<size_t>(rateHz) / kAveragedHz;
  const Resampler resample(kAveragedHz, kEnvelopeHz, {10, 5});
  Channels envelopes, averaged(kLanes, Signal(x.size() / step));
  for (size_t first = 0; first < kBands; first += kLanes) {
    std::array<Biquad, kOrder> re;
    for (size_t band = first; band < first + kLanes; ++band) {
      const auto sections =
          butterworthBandPass(edgeHz(band, rateHz), edgeHz(band + 1, rateHz), rateHz);
      for (size_t i = 0; i < kOrder; ++i) re[i].set(band - first, sections[i]);
    }
    auto im = re;
    for (size_t n = 0; n < averaged.front().size(); ++n) {
      Vec total{};
      for (size_t t = n * step; t < (n + 1) * step; ++t) {
        ComplexVec z{splat(gain * x[t]), splat(gain * quadrature[t])};
#pragma GCC unroll 4
        for (size_t i = 0; i < kOrder; ++i) z = {re[i](z.re), im[i](z.im)};
        total += abs(z);
      }
      for (size_t i = 0; i < kOrder; ++i) {
        re[i].flush();
        im[i].flush();
      }
      for (size_t lane = 0; lane < kLanes; ++lane) averaged[lane][n] = total[lane];
    }
    for (const Signal& band : averaged) envelopes.push_back(resample(band));
  }
  return envelopes;
}

}  // namespace

double ncm(ConstSamples reference, ConstSamples processed, double rateHz) {
  const Channels x = envelopesOf(reference, rateHz), y = envelopesOf(processed, rateHz);
  double total = 0, weights = 0;
  for (size_t band = 0; band < kBands; ++band) {
    const double shared = std::pow(Moments::of(x[band], y[band]).correlation(), 2);
    const double snrDb = 10 * std::log10((shared + 1e-20) / (1 - shared + 1e-20));
    const double weight = interpolate(kCriticalBandHz, kCriticalBandImportance,
                                      (edgeHz(band, rateHz) + edgeHz(band + 1, rateHz)) / 2);
    total += weight * std::clamp((snrDb + 15) / 30, 0.0, 1.0);
    weights += weight;
  }
  return total / weights;
}

}  // namespace earshot
