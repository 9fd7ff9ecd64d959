// Gives one ear's loss model as numbers, for the differentiable one that trains in models/.
#include "loss/outer_ear.h"
#include "loss/simulator.h"
#include "values.h"

namespace earshot::js {
namespace {

EMSCRIPTEN_DECLARE_VAL_TYPE(Constants);

Constants lossConstants(const AudiogramValue& value, const Numbers& frequenciesHz) {
  const Audiogram audiogram = toAudiogram(value);
  const EarLoss loss = EarLoss::of(audiogram, kModelRateHz);
  const LossClass& degree = lossClass(loss.lossClass);
  const auto bands = degree.bands;
  const auto lossesDb = std::span(loss.bandLossDb).first(bands.size());
  const auto hz = emscripten::vecFromJSArray<double>(frequenciesHz);
  val constants = val::object();
  constants.set("widening", listOf<Numbers>(std::array{degree.lowerWidening, degree.upperWidening},
                                            [](double x) { return x; }));
  constants.set("broadening", degree.broadening);
  constants.set("overlapDb", degree.overlapDb);
  constants.set("centresHz",
                listOf<Numbers>(bands, [](const ModelBand& band) { return band.centreHz; }));
  constants.set("peaksSeconds", listOf<Numbers>(bands, [](const ModelBand& band) {
                  return band.peakFrames / kModelRateHz;
                }));
  constants.set("skirtsHz",
                listOf<Numbers>(bands, [](const ModelBand& band) { return band.skirtHz; }));
  constants.set("catchUpsDbSpl", listOf<Numbers>(lossesDb, catchUpDbSpl));
  constants.set("expansions", listOf<Numbers>(lossesDb, expansionOf));
  constants.set("toCochleaDb", listOf<Numbers>(hz, [&](double at) {
                  return fieldToCochleaDb(at) - audiogram.gapAt(at);
                }));
  constants.set("toFieldDb", listOf<Numbers>(hz, cochleaToFieldDb));
  return Constants(constants);
}

}  // namespace

EMSCRIPTEN_BINDINGS(loss_constants) {
  emscripten::register_type<Constants>("Record<string, number | number[]>");
  emscripten::function("lossConstants(audiogram, frequenciesHz)", lossConstants);
}

}  // namespace earshot::js
