#include "predict/machine_ear.h"

#include "dsp/convolver.h"
#include "dsp/correlation.h"
#include "dsp/minimum_phase.h"
#include "dsp/random.h"
#include "dsp/resampler.h"
#include "listener/level.h"
#include "predict/audibility.h"
#include "predict/speech_bands.h"

namespace earshot {
namespace {

Signal resampled(const Recording& sound, size_t ear, size_t rateHz) {
  Signal x;
  Resampler(sound.rateHz, rateHz, {})(sound.frames, sound.open(ear), x);
  return x;
}

}  // namespace

Signal thresholdNoise(size_t frames, double rateHz) {
  constexpr size_t kNoiseTaps = 512;
  Signal white(frames + kNoiseTaps);
  std::ranges::generate(white, Random());
  // Uniform noise has a variance of a third.
  const double whiteDb = pascalsToDbSpl(std::sqrt(1.0 / 3 / (rateHz / 2)));
  const auto gainDb = [whiteDb](double hz) {
    return interpolateOctaves(kSpeechBandHz, kInternalNoiseDb, hz) - whiteDb;
  };
  return excerpt(convolve(white, minimumPhaseFir(gainDb, rateHz, kNoiseTaps)), kNoiseTaps, frames);
}

MachineSound machineSound(const Recording& pascals, size_t ear, size_t rateHz) {
  constexpr double kRms = 0.05;  // −26 dB of full scale, the usual level of recorded speech.
  Signal x = resampled(pascals, ear, rateHz);
  const auto rate = static_cast<double>(rateHz);
  const bool audible = audibility(x, rate, {{1000}, {0}}) > 0;
  addAlong(x, thresholdNoise(x.size(), rate), 1, 1);
  scale(x, kRms * std::sqrt(static_cast<double>(x.size()) / energy(x)));
  return {std::move(x), audible};
}

double delaySeconds(const Recording& reference, const Recording& processed) {
  constexpr size_t kHz = 8000;
  const auto louder = [](const Recording& sound) {
    Signal left = resampled(sound, 0, kHz);
    Signal right = sound.channels > 1 ? resampled(sound, 1, kHz) : Signal();
    return std::move(energy(right) > energy(left) ? right : left);
  };
  return static_cast<double>(findDelay(louder(reference), louder(processed), kHz)) / kHz;
}

}  // namespace earshot
