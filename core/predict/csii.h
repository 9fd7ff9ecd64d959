// The three-level coherence SII (Kates and Arehart 2005), in the form of Loizou's (2013) programs:
// 16 critical bands up to 3.4 kHz, a signal-to-distortion ratio for each frame, and no thresholds.
// The reference's frames are high above its RMS, mid within 10 dB below it, and otherwise low.
#pragma once

#include <optional>

#include "dsp/signal.h"

namespace earshot {

/// The paper's logistic combination I₃, then the low, mid and high indices, all from 0 to 1. There
/// is no result unless the reference has frames at every level.
std::optional<std::array<double, 4>> csii(ConstSamples reference, ConstSamples processed,
                                          double rateHz);

}  // namespace earshot
