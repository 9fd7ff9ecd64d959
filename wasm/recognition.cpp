// Bindings for what surrounds the speech recogniser.
#include "engine/simulated_recording.h"
#include "predict/machine_ear.h"
#include "predict/similarity.h"
#include "values.h"

namespace earshot::js {
namespace {

EMSCRIPTEN_DECLARE_VAL_TYPE(HeardValue);

HeardValue heardBy(const RecordingValue& value, size_t ear, double pascalsPerUnit,
                   const AudiogramValue& audiogramValue, size_t rateHz) {
  const Recording sound = toRecording(value, pascalsPerUnit);
  const Audiogram audiogram = toAudiogram(audiogramValue);
  const MachineSound heard = machineSound(
      audiogram.hasLoss() ? simulatedRecording(sound, {audiogram, audiogram}) : sound, ear, rateHz);
  val result = val::object();
  result.set("samples", copyOf(heard.samples));
  result.set("audible", heard.audible);
  return HeardValue(result);
}

double delayOf(const RecordingValue& reference, const RecordingValue& processed,
               double pascalsPerUnit) {
  return delaySeconds(toRecording(reference, pascalsPerUnit),
                      toRecording(processed, pascalsPerUnit));
}

double similarity(const FloatsList& reference, const FloatsList& heard, size_t width, bool warped) {
  return (warped ? warpedSimilarity : frameSimilarity)(toChannels(reference), toChannels(heard),
                                                       width);
}

}  // namespace

EMSCRIPTEN_BINDINGS(recognition) {
  using namespace emscripten;
  register_type<HeardValue>("import('../../web/runtime/recognition/ear.ts').Heard");
  function("heardBy(sound, ear, pascalsPerUnit, audiogram, rateHz)", heardBy);
  function("delaySeconds(reference, processed, pascalsPerUnit)", delayOf);
  function("similarity(reference, heard, width, warped)", similarity);
}

}  // namespace earshot::js
