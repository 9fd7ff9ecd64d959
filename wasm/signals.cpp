// Bindings for whole signals.
#include "arrays.h"
#include "dsp/band_power.h"
#include "dsp/resampler.h"
#include "listener/level.h"

namespace earshot::js {
namespace {

struct Levels {
  double energy, peak, faults;
};

Levels levelsOf(const Floats& samples) {
  // In doubles: a file's samples are not calibrated yet, and their squares may not fit a float.
  Levels levels{};
  for (const double sample : toSignal(samples)) {
    if (!std::isfinite(sample)) {
      ++levels.faults;
      continue;
    }
    levels.energy += sample * sample;
    levels.peak = std::max(levels.peak, std::abs(sample));
  }
  return levels;
}

Floats mixed(const FloatsList& list, const Numbers& gains) {
  const Channels channels = toChannels(list);
  const Signal weights = toSignal(gains);
  Signal total(channels.front().size());
  for (size_t c = 0; c < channels.size(); ++c) addAlong(total, channels[c], weights[c], weights[c]);
  return copyOf(total);
}

/// One sample that is not finite would spoil every output that the filter reaches.
Signal finiteSignal(const Floats& samples) {
  Signal x = toSignal(samples);
  sanitise(x, 1e15F);
  return x;
}

Floats resampled(const Floats& samples, size_t fromHz, size_t toHz) {
  return copyOf(Resampler(fromHz, toHz, {})(finiteSignal(samples)));
}

std::unique_ptr<BandPower> makeBandPower(double rateHz, double seconds, const Numbers& centresHz) {
  return std::make_unique<BandPower>(rateHz, RealFft::sizeNear(seconds * rateHz),
                                     emscripten::convertJSArrayToNumberVector<double>(centresHz));
}

Floats bandLevelsDbSpl(BandPower& bands, const Floats& frame) {
  Signal levels(bands.bands());
  bands.measure(toSignal(frame), levels);
  for (float& level : levels) level = static_cast<float>(pascalsToDbSpl(std::sqrt(level + 1e-20)));
  return copyOf(levels);
}

}  // namespace

EMSCRIPTEN_BINDINGS(signals) {
  using namespace emscripten;
  register_type<Floats>("Float32Array<ArrayBuffer>");
  register_type<FloatsList>("Float32Array<ArrayBuffer>[]");
  register_type<Bytes>("Uint8Array<ArrayBuffer>");
  register_type<Numbers>("number[]");
  register_type<Names>("string[]");
  value_object<Levels>("Levels")
      .field("energy", &Levels::energy)
      .field("peak", &Levels::peak)
      .field("faults", &Levels::faults);

  function("dbSplToPascals(dbSpl)", dbSplToPascals);
  function("pascalsToDbSpl(pascals)", pascalsToDbSpl);
  function("levelsOf(samples)", levelsOf);
  function("mixed(channels, gains)", mixed);
  function("resampled(samples, fromHz, toHz)", resampled);
  class_<Resampler::Stream>("Resampler")
      .constructor(+[](size_t fromHz, size_t toHz) {
        return std::make_unique<Resampler::Stream>(Resampler(fromHz, toHz, {}));
      })
      .function(
          "next(piece)", +[](Resampler::Stream& stream, const Floats& piece) {
            return copyOf(stream(finiteSignal(piece)));
          });
  class_<BandPower>("BandPower")
      .constructor(makeBandPower)
      .function("frames", &BandPower::frames)
      .function("levelsDbSpl(frame)", bandLevelsDbSpl);
}

}  // namespace earshot::js
