#include "predict/sii.h"

#include <algorithm>
#include <numeric>

#include "dsp/band_weights.h"
#include "dsp/frame_spectra.h"
#include "listener/level.h"

namespace earshot {
namespace {

constexpr size_t kBands = kSpeechBandHz.size();
/// The spectrum level of speech at normal effort (table 3).
constexpr SpeechBands kNormalSpeechDb{32.41, 34.48, 34.75, 33.98, 34.59, 34.27, 32.06, 28.30, 25.01,
                                      23.00, 20.15, 17.32, 13.18, 11.55, 9.33,  5.31,  2.59,  1.13};
constexpr double kQuietDb = -50;

double toPower(double db) { return dbToGain(2 * db); }

double lowerEdgeHz(size_t band) { return std::pow(10.0, (static_cast<double>(band) + 21.5) / 10); }
double widthHz(size_t band) { return lowerEdgeHz(band + 1) - lowerEdgeHz(band); }

/// A bin that straddles an edge is shared between the two bands.
BandWeights thirdOctaves(double rateHz, size_t fftSize) {
  const double binHz = rateHz / static_cast<double>(fftSize);
  BandWeights bands;
  for (size_t band = 0; band < kBands; ++band) {
    const double low = lowerEdgeHz(band) / binHz, high = lowerEdgeHz(band + 1) / binHz;
    bands.add(0, fftSize / 2 + 1, [low, high](size_t bin) {
      const auto centre = static_cast<double>(bin);
      return std::max(std::min(high, centre + 0.5) - std::max(low, centre - 0.5), 0.0);
    });
  }
  return bands;
}

/// From each band's mean squares.
double indexOf(ConstSamples speech, ConstSamples noise, const Audiogram& audiogram) {
  const Audiogram cochlea = audiogram.sensorineural();
  SpeechBands speechDb{}, noiseDb{}, thresholdsDbHl{};
  for (size_t band = 0; band < kBands; ++band) {
    const double hz = kSpeechBandHz[band];
    thresholdsDbHl[band] = cochlea.at(hz);
    // A conductive loss weakens the speech and the noise alike.
    const auto spectrumLevel = [&](double power) {
      return pascalsToDbSpl(std::sqrt(std::max(power / widthHz(band), 1e-25))) -
             (audiogram.at(hz) - cochlea.at(hz));
    };
    speechDb[band] = spectrumLevel(speech[band]);
    noiseDb[band] = std::max(spectrumLevel(noise[band]), kQuietDb);
  }
  return speechIntelligibilityIndex(speechDb, noiseDb, thresholdsDbHl);
}

/// The share of each band's power that is steady noise.
Signal noiseShares(ConstSamples x, double rateHz, size_t size, const BandWeights& bands) {
  constexpr size_t kSmoothing = 4;
  const size_t hop = size / 2, frames = x.size() / hop - 1;
  FrameSpectra spectra(x, meanSquareWindow(size), size, unitPeakGain(x));
  Channels tracks(kBands, Signal(frames));
  Signal shares(kBands);
  for (size_t i = 0; i < frames; ++i) {
    bands.pool(spectra.powerAt(i * hop), shares);
    for (size_t band = 0; band < kBands; ++band) tracks[band][i] = shares[band];
  }
  for (size_t band = 0; band < kBands; ++band) {
    Signal& track = tracks[band];
    for (size_t i = 0; i + kSmoothing <= frames; ++i)
      track[i] = std::accumulate(&track[i], &track[i] + kSmoothing, 0.0F);
    track.resize(frames + 1 - kSmoothing);
    const double mean =
        std::accumulate(track.begin(), track.end(), 0.0) / static_cast<double>(track.size());
    // A lower percentile takes real noises' lulls for their level, and a higher one catches speech.
    const auto quiet = track.begin() + 3 * std::ssize(track) / 10;
    std::ranges::nth_element(track, quiet);
    // Steady noise's power is a chi-squared variable, whose 30th percentile lies below its mean by
    // this factor (Wilson and Hilferty's approximation).
    const double freedom = 2 * (widthHz(band) * static_cast<double>(kSmoothing * hop) / rateHz + 1);
    const double spread = 2 / (9 * freedom);
    const double below = std::pow(1 - spread - 0.5244 * std::sqrt(spread), 3);
    shares[band] = static_cast<float>(std::min(*quiet / below / (mean + 1e-30), 1.0));
  }
  return shares;
}

}  // namespace

double speechIntelligibilityIndex(const SpeechBands& speechDb, const SpeechBands& noiseDb,
                                  const SpeechBands& thresholdsDbHl) {
  SpeechBands maskerDb{}, slope{};
  double total = 0;
  for (size_t i = 0; i < kBands; ++i) {
    const double hz = kSpeechBandHz[i];
    // Speech masks itself, 24 dB down, and every masker spreads upwards in frequency.
    maskerDb[i] = std::max(noiseDb[i], speechDb[i] - 24);
    slope[i] = -80 + 0.6 * (maskerDb[i] + 10 * std::log10(hz) - 6.353);
    double masking = toPower(i == 0 ? maskerDb[i] : noiseDb[i]);
    for (size_t k = 0; k < i; ++k)
      masking += toPower(maskerDb[k] + 3.32 * slope[k] * std::log10(0.89 * hz / kSpeechBandHz[k]));
    const double disturbanceDb =
        std::max(10 * std::log10(masking), kInternalNoiseDb[i] + thresholdsDbHl[i]);
    const double audible = std::clamp((speechDb[i] - disturbanceDb + 15) / 30, 0.0, 1.0);
    const double undistorted =
        std::clamp(1 - (speechDb[i] - kNormalSpeechDb[i] - 10) / 160, 0.0, 1.0);
    total += kSpeechBandImportance[i] * undistorted * audible;
  }
  return total;
}

std::optional<double> sii(ConstSamples reference, ConstSamples processed, double rateHz,
                          const Audiogram& audiogram) {
  constexpr size_t kLeastFrames = 7;
  const size_t size = RealFft::sizeNear(0.064 * rateHz), hop = size / 2, bins = hop + 1;
  if (reference.size() < size) return std::nullopt;
  // Pauses are left out, as they are from the standard's speech spectrum.
  Signal energies(reference.size() / hop - 1);
  for (size_t i = 0; i < energies.size(); ++i)
    energies[i] = dot(&reference[i * hop], &reference[i * hop], size);
  const float least = 1e-4F * peak(energies);
  FrameSpectra x(reference, meanSquareWindow(size), size, 1);
  FrameSpectra y(processed, meanSquareWindow(size), size, 1);
  CrossSpectra sums(bins);
  for (size_t i = 0; i < energies.size(); ++i) {
    if (energies[i] > least) sums.add(x.at(i * hop), y.at(i * hop));
  }
  if (sums.frames() < kLeastFrames) return std::nullopt;

  // One frame's worth of the noise fits the reference by chance.
  const auto frames = static_cast<double>(sums.frames());
  Signal speechBins(bins), noiseBins(bins), speech(kBands), noise(kBands);
  for (size_t bin = 0; bin < bins; ++bin) {
    const double rest = (sums.energy(bin) - sums.coherentEnergy(bin)) / (frames - 1);
    noiseBins[bin] = static_cast<float>(rest);
    speechBins[bin] = static_cast<float>(sums.energy(bin) / frames - rest);
  }
  const BandWeights bands = thirdOctaves(rateHz, size);
  bands.pool(speechBins, speech);
  bands.pool(noiseBins, noise);
  return indexOf(speech, noise, audiogram);
}

double estimatedSii(ConstSamples pascals, double rateHz, const Audiogram& audiogram) {
  const size_t size = RealFft::sizeNear(0.04 * rateHz);
  const BandWeights bands = thirdOctaves(rateHz, size);
  Signal speech(kBands), noise = noiseShares(pascals, rateHz, size, bands);
  bands.pool(longTermSpectrum(pascals, size), speech);
  for (size_t band = 0; band < kBands; ++band) {
    noise[band] *= speech[band];
    speech[band] -= noise[band];
  }
  return indexOf(speech, noise, audiogram);
}

}  // namespace earshot
