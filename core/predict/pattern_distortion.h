// Two distances between the patterns of Moore and Glasberg's model, for a normal ear. Both bring
// the sounds to a fixed level first, and are 0 for identical sounds.
#pragma once

#include "dsp/signal.h"

namespace earshot {

inline constexpr size_t kLpdRateHz = 8000;

/// Loudness-pattern distortion (after Chen and Parsa, as Huber, Parsa and Scollie 2014 describe
/// it): the RMS difference between the specific loudness patterns of 32 ms frames, relative to the
/// reference's. Silence gives 1.
double lpd(ConstSamples reference, ConstSamples processed);

/// Moore and Tan's (2004) measure D of linear distortion, with its weights for speech, in dB: how
/// unevenly the long-term excitation pattern has changed, and how unevenly its slope has.
double linearDistortion(ConstSamples reference, ConstSamples processed, double rateHz);

}  // namespace earshot
