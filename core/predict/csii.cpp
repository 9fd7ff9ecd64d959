#include "predict/csii.h"

#include "dsp/band_weights.h"
#include "predict/speech_bands.h"
#include "predict/speech_frames.h"

namespace earshot {
namespace {

constexpr size_t kBands = 16, kLevels = 3;
/// Coherence over fewer is high by chance.
constexpr size_t kLeastFrames = 4;

BandWeights roexFilters(const SpeechFrames& frames) {
  constexpr std::array<double, kBands> kWidthsHz{100, 100, 100, 110, 120, 140, 150, 160,
                                                 190, 210, 240, 280, 320, 380, 450, 550};
  BandWeights filters;
  for (size_t band = 0; band < kBands; ++band) {
    filters.add(0, frames.bins, [&](size_t bin) {
      const double awayHz = static_cast<double>(bin) * frames.binHz - kCriticalBandHz[band];
      const double pg = 4 * std::abs(awayHz) / kWidthsHz[band];
      return pg < 25 ? (1 + pg) * std::exp(-pg) : 0;
    });
  }
  return filters;
}

double indexAtLevel(const std::vector<size_t>& starts, FrameSpectra& x, FrameSpectra& y,
                    const BandWeights& filters, size_t bins) {
  CrossSpectra sums(bins);
  for (const size_t start : starts) sums.add(x.at(start), y.at(start));
  Signal coherence(bins), coherent(bins);
  for (size_t k = 0; k < bins; ++k)
    coherence[k] = static_cast<float>(sums.coherentEnergy(k) / (sums.energy(k) + 1e-300));

  Signal importance(kCriticalBandImportance.begin(), kCriticalBandImportance.begin() + kBands);
  scale(importance, 1 / std::accumulate(importance.begin(), importance.end(), 0.0));
  double total = 0;
  for (const size_t start : starts) {
    const Samples power = y.powerAt(start);
    for (size_t k = 0; k < bins; k += kLanes) {
      store(&coherent[k], load(&power[k]) * load(&coherence[k]));
      store(&power[k], load(&power[k]) - load(&coherent[k]));
    }
    std::array<float, kBands> signal{}, distortion{};
    filters.pool(coherent, signal);
    filters.pool(power, distortion);
    for (size_t b = 0; b < kBands; b += kLanes) {
      const Vec db = kDbPerOctave / 2 *
                     (log2(load(&signal[b]) + 1e-36F) - log2(load(&distortion[b]) + 1e-30F));
      total += sum(load(&importance[b]) * clamp((db + 15) / 30, Vec{}, splat(1)));
    }
  }
  return std::min(total / static_cast<double>(starts.size()), 1.0);
}

}  // namespace

std::optional<std::array<double, 4>> csii(ConstSamples reference, ConstSamples processed,
                                          double rateHz) {
  const SpeechFrames frames(reference.size(), rateHz);
  const double meanEnergy =
      energy(reference) * static_cast<double>(frames.size) / static_cast<double>(reference.size());
  std::array<std::vector<size_t>, kLevels> starts;
  for (size_t i = 0; i < frames.count; ++i) {
    const double ratio = energy(reference.subspan(i * frames.hop, frames.size)) / meanEnergy;
    starts[(ratio >= 0.1 ? 1 : 0) + (ratio >= 1 ? 1 : 0)].push_back(i * frames.hop);
  }
  const BandWeights filters = roexFilters(frames);
  FrameSpectra x = frames.spectraOf(reference), y = frames.spectraOf(processed);
  std::array<double, kLevels> indices{};
  for (size_t level = 0; level < kLevels; ++level) {
    if (starts[level].size() < kLeastFrames) return std::nullopt;
    indices[level] = indexAtLevel(starts[level], x, y, filters, frames.bins);
  }
  const auto [low, mid, high] = indices;
  return std::array{1 / (1 + std::exp(3.47 - 1.84 * low - 9.99 * mid)), low, mid, high};
}

}  // namespace earshot
