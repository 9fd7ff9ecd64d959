#include "predict/critical_bands.h"

#include "dsp/band_weights.h"
#include "predict/speech_frames.h"

namespace earshot {
namespace {

constexpr size_t kBandCount = 25;
/// Padded to whole vectors.
using Bands = std::array<float, roundUp(kBandCount, kLanes)>;

/// Gaussian filters of equal area, cut off about 30 dB down. From 50 Hz, each is one width above
/// the last.
BandWeights klattFilters(const SpeechFrames& frames) {
  constexpr std::array<double, kBandCount> kWidthsHz{
      70,      70,      70,      70,      70,      70,      70,      77.3724, 86.0056,
      95.3398, 105.411, 116.256, 127.914, 140.423, 153.823, 168.154, 183.457, 199.776,
      217.153, 235.631, 255.255, 276.072, 298.126, 321.465, 346.136};
  const double least = std::exp(-15 / std::numbers::ln10);
  BandWeights filters;
  double centreHz = 50;
  for (const double widthHz : kWidthsHz) {
    const double centre = std::floor(centreHz / frames.binHz), width = widthHz / frames.binHz;
    const auto end = std::min(static_cast<size_t>(centre + width) + 1, frames.bins);
    filters.add(static_cast<size_t>(std::max(centre - width, 0.0)), end, [&](size_t bin) {
      const double away = (static_cast<double>(bin) - centre) / width;
      const double weight = kWidthsHz[0] / widthHz * std::exp(-11 * away * away);
      return weight > least ? weight : 0;
    });
    centreHz += widthHz;
  }
  return filters;
}

/// Pools the magnitudes as shares of their total. False for a silent frame.
bool magnitudeShares(Samples power, size_t bins, const BandWeights& filters, Bands& bands) {
  Vec total{};
  for (size_t k = 0; k < bins; k += kLanes) {
    const Vec magnitude = sqrt(load(&power[k]));
    store(&power[k], magnitude);
    total += magnitude;
  }
  filters.pool(power, bands);
  if (sum(total) > 0) scale(bands, 1 / sum(total));
  return sum(total) > 0;
}

struct Slopes {
  Slopes(ConstSamples power, const BandWeights& filters) {
    constexpr float kFloor = 1e-10F, kToLargestDb = 20, kToNearestDb = 1;
    Bands db{};
    filters.pool(power, db);
    for (size_t b = 0; b < db.size(); b += kLanes)
      store(&db[b], kDbPerOctave / 2 * log2(max(load(&db[b]), splat(kFloor))));
    const float largest = *std::max_element(db.begin(), db.begin() + kBandCount);
    for (size_t b = 0; b + 1 < kBandCount; ++b) slope[b] = db[b + 1] - db[b];
    for (size_t b = 0; b + 1 < kBandCount; ++b) {
      // On a rising slope the published program stops one band short of the peak.
      size_t top = b;
      while (slope[b] > 0 && slope[top + 1] > 0) ++top;
      while (slope[b] <= 0 && top > 0 && slope[top - 1] <= 0) --top;
      weight[b] = kToLargestDb / (kToLargestDb + largest - db[b]) * kToNearestDb /
                  (kToNearestDb + db[top] - db[b]);
    }
  }

  Bands slope{}, weight{};
};

}  // namespace

std::optional<double> fwsnr(ConstSamples reference, ConstSamples processed, double rateHz) {
  constexpr double kLeastDb = -10, kMostDb = 35;
  const SpeechFrames frames(reference.size(), rateHz);
  const BandWeights filters = klattFilters(frames);
  FrameSpectra x = frames.spectraOf(reference), y = frames.spectraOf(processed);
  return frames.mean(reference, 1, [&](size_t start) {
    Bands clean{}, heard{};
    magnitudeShares(x.powerAt(start), frames.bins, filters, clean);
    if (!magnitudeShares(y.powerAt(start), frames.bins, filters, heard)) return kLeastDb;
    Vec total{}, weights{};
    for (size_t b = 0; b < clean.size(); b += kLanes) {
      const Vec level = log2(load(&clean[b]) + 1e-30F);
      const Vec error = log2(max(abs(load(&clean[b]) - load(&heard[b])), splat(1.5e-8F)));
      const Vec weight = load(&clean[b]) > 0 ? exp2(0.2F * level) : Vec{};
      total += weight * (level - error);
      weights += weight;
    }
    return std::clamp(kDbPerOctave * sum(total) / (sum(weights) + 1e-30), kLeastDb, kMostDb);
  });
}

std::optional<double> wssd(ConstSamples reference, ConstSamples processed, double rateHz) {
  const SpeechFrames frames(reference.size(), rateHz);
  const BandWeights filters = klattFilters(frames);
  FrameSpectra x = frames.spectraOf(reference), y = frames.spectraOf(processed);
  return frames.mean(reference, kKeptShare, [&](size_t start) {
    const Slopes clean(x.powerAt(start), filters), heard(y.powerAt(start), filters);
    Vec total{}, weights{};
    for (size_t b = 0; b + 1 < kBandCount; b += kLanes) {
      const Vec weight = load(&clean.weight[b]) + load(&heard.weight[b]);
      const Vec gap = load(&clean.slope[b]) - load(&heard.slope[b]);
      total += weight * gap * gap;
      weights += weight;
    }
    return double{sum(total)} / sum(weights);
  });
}

}  // namespace earshot
