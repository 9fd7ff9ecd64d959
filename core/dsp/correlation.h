// Finding how far one signal lags another.
#pragma once

#include <complex>

#include "dsp/signal.h"

namespace earshot {

/// The sum of a[n] b[n + lag].
double correlationAt(ConstSamples a, ConstSamples b, std::ptrdiff_t lag);

struct ComplexSignal {
  Signal re, im;
};

/// The sum of a[n]* b[n + lag], for lags from −`maxLag` to `maxLag`.
std::vector<std::complex<double>> complexCorrelation(const ComplexSignal& a, const ComplexSignal& b,
                                                     size_t maxLag);

/// The lag, up to about `maxLag`, at which two envelopes of one length correlate best.
std::ptrdiff_t envelopeLag(ConstSamples a, ConstSamples b, size_t maxLag);

/// How many frames `processed` lags `reference`, by any amount and of either sign. The
/// waveforms decide where they are alike, else the envelopes; unrelated signals give zero.
std::ptrdiff_t findDelay(ConstSamples reference, ConstSamples processed, double rateHz);

}  // namespace earshot
