#include "predict/haspi.h"

#include <algorithm>

#include "dsp/window.h"
#include "predict/cepstra.h"

namespace earshot {
namespace {

/// Envelope samples to a cepstral frame. That makes 2667 frames a second, but the index
/// designs its modulation filters for this rate.
constexpr size_t kFrameStep = 3;
constexpr double kNominalFrameHz = 2560;
constexpr size_t kLeastFrames = 667;
/// The index adds random jitter of 0.1 dB to the nerve's response. Adding its expected power
/// instead gives the same mean, and the same score every time.
constexpr double kJitterPower = 0.01;
constexpr std::array<double, kModulationBands> kModulationHz{2,  6,  10,  16,  25,
                                                             40, 64, 100, 160, 256};

/// The filter's output is narrow-band, so twelve samples to its length describe it fully.
Signal filtered(ConstSamples x, const Signal& taps) {
  const size_t stride = taps.size() / 12;
  const Signal padded = excerpt(x, -std::ssize(taps) / 2, x.size() + taps.size());
  Signal y((x.size() - stride / 2 - 1) / stride + 1);
  for (size_t i = 0; i < y.size(); ++i)
    y[i] = dot(&padded[i * stride + stride / 2], taps.data(), taps.size());
  removeMean(y);
  return y;
}

double modulationCorrelation(const Cepstra& cepstra, size_t band) {
  const Signal taps = modulationFilter(band, kNominalFrameHz);
  double total = 0;
  for (size_t n = 0; n < kCepstralCoefficients; ++n) {
    const Signal x = filtered(cepstra.reference[n], taps);
    const Signal y = filtered(cepstra.processed[n], taps);
    const double jitter = kJitterPower * energy(taps) * static_cast<double>(x.size());
    total += std::abs(product(x, y)) / std::sqrt((energy(x) + jitter) * (energy(y) + jitter));
  }
  return total / kCepstralCoefficients;
}

}  // namespace

Signal modulationFilter(size_t band, double frameHz) {
  const double seconds = 0.24 * std::min(1.0, kModulationHz[2] / kModulationHz[band]);
  const auto half = static_cast<size_t>(seconds * frameHz / 2 + 1e-9);
  Signal taps = hann(2 * half + 1, 0);
  scale(taps, 1 / static_cast<double>(half));
  for (size_t i = 0; i < taps.size() && band > 0; ++i) {
    const double offset = static_cast<double>(i) - static_cast<double>(half);
    taps[i] *= static_cast<float>(2 * std::cos(2 * kPi * kModulationHz[band] / frameHz * offset));
  }
  return taps;
}

std::optional<HaspiCorrelations> haspiCorrelations(ConstSamples reference, ConstSamples processed,
                                                   const Audiogram& audiogram) {
  const EarModel ear(reference, processed, audiogram, {});
  if (ear.samples() < kLeastFrames * kFrameStep) return std::nullopt;
  // The 320 Hz low-pass filter: a Hann window 53 samples wide at 24 kHz.
  Signal window = hann(17, 5.0 / 6);
  scale(window, 6.0 / 53);
  Cepstra cepstra(ceilDiv(ear.samples(), kFrameStep), kFrameStep, window);
  ear.run(std::bind_front(&Cepstra::add, &cepstra));
  if (cepstra.keepAudible() < kLeastFrames) return std::nullopt;

  HaspiCorrelations correlations{};
  for (size_t band = 0; band < kModulationBands; ++band)
    correlations[band] = modulationCorrelation(cepstra, band);
  return correlations;
}

std::optional<double> haspi(ConstSamples reference, ConstSamples processed,
                            const Audiogram& audiogram) {
  return haspiCorrelations(reference, processed, audiogram).transform(haspiNetwork);
}

}  // namespace earshot
