// The modified binaural STOI (Andersen, de Haan, Tan and Jensen 2018). In each third octave and
// each 384 ms, the listener uses whichever leaves the least beyond the reference's own modulation:
// one ear, the other, or their difference after equalisation and cancellation. It ignores level.
#pragma once

#include <optional>

#include "dsp/signal.h"

namespace earshot {

using EarPair = std::array<ConstSamples, 2>;

/// All four are aligned, of one length, and at `kStoiRateHz`. There is no result when the
/// reference has under 0.4 s of sound.
std::optional<double> mbstoi(const EarPair& reference, const EarPair& processed);

}  // namespace earshot
