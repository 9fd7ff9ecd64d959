// Tan, Moore, Zacharov and Mattila's (2004) measure of nonlinear distortion. In each auditory
// filter and each 30 ms, the two waveforms' greatest correlation within ±10 ms is found; these are
// averaged over the filters that carry sound. Filtering leaves it near 1, and level is ignored.
//
// The bands are analytic, so they can be sampled at 4 kHz whatever their frequency, and the
// correlation's magnitude is the height that its carrier's peaks reach.
#pragma once

#include <optional>

#include "dsp/signal.h"

namespace earshot {

inline constexpr size_t kRnonlinRateHz = 32000;

/// From 0 to 1. Frames in which the reference is digital silence are left out.
std::optional<double> rnonlin(ConstSamples reference, ConstSamples processed);

}  // namespace earshot
