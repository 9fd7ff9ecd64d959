// Listeners, fittings and recordings, to and from the plain objects that web/ defines and checks.
#pragma once

#include "aid/fitting.h"
#include "arrays.h"
#include "dsp/reader.h"

namespace earshot::js {

EMSCRIPTEN_DECLARE_VAL_TYPE(AudiogramValue);
EMSCRIPTEN_DECLARE_VAL_TYPE(ListenerValue);
EMSCRIPTEN_DECLARE_VAL_TYPE(EarFittingValue);
EMSCRIPTEN_DECLARE_VAL_TYPE(FittingValue);
EMSCRIPTEN_DECLARE_VAL_TYPE(RecordingValue);

Audiogram toAudiogram(const val& value);
Listener toListener(const val& value);
EarFitting toEarFitting(const val& value);
Fitting toFitting(const val& value);
Recording toRecording(const val& sound, double pascalsPerUnit);

ListenerValue fromListener(const Listener& listener);
EarFittingValue fromEarFitting(const EarFitting& fitting);

}  // namespace earshot::js
