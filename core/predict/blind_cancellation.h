// Equalisation and cancellation (Durlach 1963) over the whole band, without knowing which sound is
// the talker's. The ears are matched in level and delay, and subtracted, which cancels the loudest
// source. That source may be the talker, so the ears' mean is given instead unless the difference
// is clearly more modulated, as speech is.
#pragma once

#include "dsp/signal.h"

namespace earshot {

/// The ears are of one length, and so is the result, which is on the louder ear's scale.
Signal cancelBlindly(ConstSamples left, ConstSamples right, double rateHz);

}  // namespace earshot
