// The normalised covariance measure (Goldsworthy and Greenberg 2004), in the form of Loizou's
// (2013) programs: the correlation of envelopes below 16 Hz in 20 bands, each turned into an
// apparent SNR and weighted as in the speech transmission index. It ignores level.
#pragma once

#include "dsp/signal.h"

namespace earshot {

/// From 0 to 1. The rate is 8 or 16 kHz.
double ncm(ConstSamples reference, ConstSamples processed, double rateHz);

}  // namespace earshot
