// A recording as a listener with typical hearing would need it to be, to hear what an impaired
// listener does. Measures with no ear of their own are taken on it.
#pragma once

#include "dsp/reader.h"
#include "listener/audiogram.h"

namespace earshot {

/// In pascals, with the delay removed. The simulator runs only when an ear is opened, and only
/// once an ear unless the sound is too long to keep.
Recording simulatedRecording(const Recording& sound, const Listener& listener);

}  // namespace earshot
