#include "predict/envelopes.h"

#include "dsp/correlation.h"
#include "dsp/gammatone.h"
#include "dsp/moments.h"
#include "dsp/resampler.h"
#include "listener/level.h"
#include "predict/ear_model.h"

namespace earshot {

Signal envelopeCorrelations(ConstSamples reference, ConstSamples processed, size_t rateHz,
                            const Audiogram& audiogram) {
  constexpr double kLeastSeconds = 0.25;
  // As in HASPI, 0.1 dB of jitter hides what is far too faint to hear.
  constexpr double kJitterPower = 0.01;
  const std::ptrdiff_t delay = findDelay(reference, processed, static_cast<double>(rateHz));
  const Resampler resample(rateHz, kEarRateHz, {});
  const Signal x = resample(reference), y = resample(excerpt(processed, delay, reference.size()));
  const EarModel ear(x, y, audiogram, {});
  Signal correlations(kEarBands);
  if (ear.samples() < framesIn(kLeastSeconds, kEnvelopeRateHz)) return correlations;

  std::array<Moments, kEarBands> sums{};
  ear.run([&sums](const HeardBands& bands) {
    for (size_t t = bands.from - bands.start; t < bands.to - bands.start; ++t) {
      for (size_t lane = 0; lane < kLanes; ++lane) {
        const double p = bands.reference.db[t][lane], q = bands.processed.db[t][lane];
        sums[bands.firstBand + lane].add(
            {1, p, q, p * p + kJitterPower, q * q + kJitterPower, p * q});
      }
    }
  });
  for (size_t band = 0; band < kEarBands; ++band)
    correlations[band] = static_cast<float>(sums[band].correlation());
  return correlations;
}

Channels gammatoneLevels(ConstSamples pascals, double rateHz) {
  constexpr size_t kBands = 32;
  const size_t size = framesIn(kEnvelopeFrameSeconds, rateHz);
  Channels frames(pascals.size() / size, Signal(kBands));
  for (size_t first = 0; first < kBands; first += kLanes) {
    AuditoryFilters filters(rateHz, 1, [first](size_t lane) {
      return hzAtCam(
          std::lerp(camAt(80), camAt(7000), static_cast<double>(first + lane) / (kBands - 1)));
    });
    for (size_t i = 0; i < frames.size(); ++i) {
      Vec total{};
      for (size_t t = 0; t < size; ++t) {
        const ComplexVec band = filters(pascals[i * size + t]);
        total += band.re * band.re + band.im * band.im;
        if (t % 16 == 0) filters.flush();
      }
      for (size_t lane = 0; lane < kLanes; ++lane) {
        const double rms = std::sqrt(total[lane] / static_cast<double>(2 * size));
        frames[i][first + lane] = static_cast<float>(std::max(0.0, pascalsToDbSpl(rms)));
      }
    }
  }
  return frames;
}

}  // namespace earshot
