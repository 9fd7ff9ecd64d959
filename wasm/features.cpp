// Bindings for the learned predictors' features.
#include "predict/acoustic_parameters.h"
#include "predict/blind_cancellation.h"
#include "predict/envelopes.h"
#include "values.h"

namespace earshot::js {

EMSCRIPTEN_BINDINGS(features) {
  using namespace emscripten;
  function(
      "envelopeCorrelations(reference, processed, rateHz, audiogram)",
      +[](const Floats& x, const Floats& y, size_t rateHz, const AudiogramValue& audiogram) {
        return copyOf(
            envelopeCorrelations(toSignal(x), toSignal(y), rateHz, toAudiogram(audiogram)));
      });
  function(
      "gammatoneLevels(pascals, rateHz)", +[](const Floats& x, double rateHz) {
        return copiesOf(gammatoneLevels(toSignal(x), rateHz));
      });
  function(
      "cancelBlindly(left, right, rateHz)",
      +[](const Floats& left, const Floats& right, double hz) {
        return copyOf(cancelBlindly(toSignal(left), toSignal(right), hz));
      });
  function(
      "acousticParameters(pascals)",
      +[](const Floats& x) { return copyOf(acousticParameters(toSignal(x)).values()); });
}

}  // namespace earshot::js
