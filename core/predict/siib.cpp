#include "predict/siib.h"

#include <algorithm>

#include "dsp/band_weights.h"
#include "dsp/eigen.h"
#include "dsp/frame_spectra.h"
#include "dsp/gammatone.h"
#include "dsp/moments.h"
#include "dsp/window.h"

namespace earshot {
namespace {

constexpr size_t kFrame = 400, kHop = 200, kLeastFrames = 32;
constexpr double kFrameHz = double{kSiibRateHz} / kHop;
constexpr size_t kBands = 28, kStacked = 15, kComponents = kBands * kStacked;
/// Forward masking lasts 200 ms.
constexpr size_t kMaskingFrames = 16;
/// Between two utterances of one message.
constexpr double kProductionCorrelation = 0.75;

Signal periodicHann() {
  Signal window = hann(kFrame + 1, 0);
  window.pop_back();
  return window;
}

/// Those within 40 dB of the 99.9th percentile.
std::vector<size_t> activeFrames(ConstSamples x) {
  Signal energies(ceilDiv(x.size() - kFrame, kHop)), frame(kFrame);
  const Signal window = periodicHann();
  for (size_t i = 0; i < energies.size(); ++i) {
    std::ranges::transform(x.subspan(i * kHop, kFrame), window, frame.begin(), std::multiplies{});
    energies[i] = dot(frame.data(), frame.data(), kFrame);
  }
  Signal ranked = energies;
  const auto top = ranked.begin() + std::lround(0.999 * static_cast<double>(ranked.size())) - 1;
  std::ranges::nth_element(ranked, top);
  std::vector<size_t> starts;
  for (size_t i = 0; i < energies.size(); ++i) {
    if (energies[i] > 1e-4F * *top) starts.push_back(i * kHop);
  }
  return starts;
}

/// The power responses of gammatone filters from 100 to 6500 Hz, cut off 60 dB down.
BandWeights gammatoneResponses() {
  constexpr double kBinHz = double{kSiibRateHz} / kFrame;
  BandWeights filters;
  for (size_t band = 0; band < kBands; ++band) {
    const double hz =
        hzAtCam(std::lerp(camAt(100), camAt(6500), static_cast<double>(band) / (kBands - 1)));
    const auto gainAt = [hz](double bin) {
      const double away = (bin * kBinHz - hz) / (1.0186 * erbHz(hz));
      return 1 / ((1 + away * away) * (1 + away * away));
    };
    filters.add(0, kFrame / 2 + 1, [&](size_t bin) {
      const double gain = gainAt(static_cast<double>(bin)) / gainAt(std::round(hz / kBinHz));
      return gain < 1e-3 ? 0 : gain * gain;
    });
  }
  return filters;
}

/// One frame's bands after another's, so that a run of frames is a run of values.
Signal logSpectra(ConstSamples x, const std::vector<size_t>& starts, const BandWeights& filters,
                  double gain) {
  FrameSpectra spectra(x, periodicHann(), kFrame, gain);
  Signal levels(starts.size() * kBands);
  for (size_t i = 0; i < starts.size(); ++i)
    filters.pool(spectra.powerAt(starts[i]), Samples(levels).subspan(i * kBands));
  for (size_t i = 0; i < levels.size(); i += kLanes)
    store(&levels[i], log2(load(&levels[i]) + 1e-15F));
  return levels;
}

/// Each level decays to the reference's lowest in that band, linearly in the logarithm of time, and
/// masks what is below it (Rhebergen et al. 2006). Each band's mean is then removed.
void maskForwards(Signal& levels, ConstSamples floors) {
  std::array<float, kMaskingFrames> decayed{};
  for (size_t age = 0; age < kMaskingFrames; ++age)
    decayed[age] = static_cast<float>(std::log(age + 1) / std::log(kMaskingFrames));
  const size_t frames = levels.size() / kBands;
  for (size_t b = 0; b < kBands; b += kLanes) {
    const auto at = [&](size_t frame) { return &levels[frame * kBands + b]; };
    Vec mean{};
    for (size_t t = frames; t-- > 0;) {
      Vec level = load(at(t));
      for (size_t age = 1; age < std::min(kMaskingFrames, t + 1); ++age) {
        const Vec masker = load(at(t - age));
        level = max(level, masker + decayed[age] * (load(&floors[b]) - masker));
      }
      store(at(t), level);
      mean += level / static_cast<float>(frames);
    }
    for (size_t t = 0; t < frames; ++t) store(at(t), load(at(t)) - mean);
  }
}

/// Of the first `count` runs of `kStacked` frames.
Channels covarianceOf(ConstSamples levels, size_t count) {
  Channels tracks(kBands, Signal(levels.size() / kBands));
  for (size_t i = 0; i < levels.size(); ++i) tracks[i % kBands][i / kBands] = levels[i];
  std::vector<double> sums(kComponents);
  for (size_t i = 0; i < count * kBands; i += kBands) {
    for (size_t c = 0; c < kComponents; ++c) sums[c] += levels[i + c];
  }
  Channels covariance(kComponents, Signal(kComponents));
  for (size_t band = 0; band < kBands; ++band) {
    for (size_t other = band; other < kComponents; ++other) {
      double total =
          product({tracks[band].data(), count}, {&tracks[other % kBands][other / kBands], count});
      // A frame further on, the same sum has lost one term and gained another.
      for (size_t i = band, j = other; j < kComponents; i += kBands, j += kBands) {
        covariance[i][j] = covariance[j][i] =
            static_cast<float>(total - sums[i] * sums[j] / static_cast<double>(count));
        total += levels[i + count * kBands] * levels[j + count * kBands] - levels[i] * levels[j];
      }
    }
  }
  return covariance;
}

/// The two sounds' components along four axes, summed over time about zero.
std::array<Moments, kLanes> alongAxes(const Signal* axes, ConstSamples x, ConstSamples y,
                                      size_t count) {
  std::array<Moments, kLanes> sums;
  const std::array rows{axes[0].data(), axes[1].data(), axes[2].data(), axes[3].data()};
  for (size_t i = 0; i < count * kBands; i += kBands) {
    std::array<Vec, kLanes> a{}, b{};
    for (size_t c = 0; c < kComponents; c += kLanes) {
      const Vec xs = load(&x[i + c]), ys = load(&y[i + c]);
#pragma GCC unroll 4
      for (size_t k = 0; k < kLanes; ++k) {
        a[k] += load(rows[k] + c) * xs;
        b[k] += load(rows[k] + c) * ys;
      }
    }
    for (size_t k = 0; k < kLanes; ++k) {
      const double p = sum(a[k]), q = sum(b[k]);
      sums[k].add({1, 0, 0, p * p, q * q, p * q});
    }
  }
  return sums;
}

}  // namespace

std::optional<double> siib(ConstSamples reference, ConstSamples processed) {
  if (reference.size() <= kLeastFrames * kHop) return std::nullopt;
  const std::vector<size_t> starts = activeFrames(reference);
  if (starts.size() < kLeastFrames) return std::nullopt;
  const BandWeights filters = gammatoneResponses();
  const double gain = 1 / std::sqrt(energy(reference) / static_cast<double>(reference.size()));
  Signal x = logSpectra(reference, starts, filters, gain);
  Signal y = logSpectra(processed, starts, filters, gain);
  if (peak(processed) == 0) return 0;
  Signal floors(x.begin(), x.begin() + kBands);
  for (size_t i = 0; i < x.size(); ++i) floors[i % kBands] = std::min(floors[i % kBands], x[i]);
  maskForwards(x, floors);
  maskForwards(y, floors);

  const size_t count = starts.size() - kStacked;
  const Channels axes = eigenvectors(covarianceOf(x, count));
  // A short reference spans fewer axes than there are, and the rest carry nothing.
  const size_t spanned = std::min(kComponents, count - 1);
  double bits = 0;
  for (size_t first = 0; first < spanned; first += kLanes) {
    const auto sums = alongAxes(&axes[first], x, y, count);
    for (size_t k = 0; k < std::min(kLanes, spanned - first); ++k)
      bits -= std::log2(1 - std::pow(kProductionCorrelation * sums[k].correlation(), 2)) / 2;
  }
  return bits * kFrameHz / kStacked;
}

}  // namespace earshot
