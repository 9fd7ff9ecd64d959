#include "predict/audibility.h"

#include "dsp/band_power.h"
#include "listener/level.h"
#include "predict/speech_bands.h"

namespace earshot {

double audibility(size_t samples, const Reader& pascals, double rateHz,
                  const Audiogram& audiogram) {
  constexpr double kRangeDb = 30;
  BandPower bands(rateHz, RealFft::sizeNear(0.04 * rateHz), kSpeechBandHz);
  const size_t frames = samples / bands.frames();
  Signal frame(bands.frames()), power(bands.bands()), mean(bands.bands());
  for (size_t i = 0; i < frames; ++i) {
    pascals(frame);
    bands.measure(frame, power);
    const float share = 1 / static_cast<float>(frames);
    addAlong(mean, power, share, share);
  }
  double total = 0;
  for (size_t band = 0; band < mean.size(); ++band) {
    const double hz = kSpeechBandHz[band];
    // A third octave at 160 Hz is 15.65 dB wide, and each one after it 1 dB more.
    const double thresholdDb =
        kInternalNoiseDb[band] + 15.65 + static_cast<double>(band) + audiogram.at(hz);
    const double sensationDb = pascalsToDbSpl(std::sqrt(mean[band])) - thresholdDb;
    total += kSpeechBandImportance[band] * std::clamp(0.5 + sensationDb / kRangeDb, 0.0, 1.0);
  }
  return total;
}

}  // namespace earshot
