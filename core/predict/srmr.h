// The speech-to-reverberation modulation energy ratio (Falk, Zheng and Chan 2010), without
// normalisation: the energy of 23 bands' envelopes at the rates of speech, 4 to 18 Hz, over that at
// the faster rates which echoes and noise add. It needs no reference, and ignores level.
#pragma once

#include <optional>

#include "dsp/signal.h"

namespace earshot {

/// The rate is 8 or 16 kHz. There is no result for under 256 ms.
std::optional<double> srmr(ConstSamples x, double rateHz);

}  // namespace earshot
