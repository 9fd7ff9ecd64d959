// Two measures on Klatt's 25 critical bands, which reach 3.8 kHz. Both ignore level.
#pragma once

#include <optional>

#include "dsp/signal.h"

namespace earshot {

/// The frequency-weighted segmental SNR of Hu and Loizou (2008), from −10 to 35 dB.
std::optional<double> fwsnr(ConstSamples reference, ConstSamples processed, double rateHz);

/// The weighted spectral slope distance (Klatt 1982): the squared difference in slope between
/// neighbouring bands, in dB², with most weight near the spectrum's peaks.
std::optional<double> wssd(ConstSamples reference, ConstSamples processed, double rateHz);

}  // namespace earshot
