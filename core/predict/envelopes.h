// Auditory envelopes, as features for learned predictors.
#pragma once

#include "dsp/signal.h"
#include "listener/audiogram.h"

namespace earshot {

inline constexpr double kEnvelopeFrameSeconds = 0.02;

/// In each of the ear model's bands, Pearson's correlation between the envelope that this ear gets
/// and that which a normal ear gets from the reference (Titalim et al. 2022). The signals are in
/// pascals, and are aligned here. A band in which either is silent gives zero.
Signal envelopeCorrelations(ConstSamples reference, ConstSamples processed, size_t rateHz,
                            const Audiogram& audiogram);

/// For each frame, the level in dB SPL, from 0 up, in 32 gammatone filters from 80 to 7000 Hz.
Channels gammatoneLevels(ConstSamples pascals, double rateHz);

}  // namespace earshot
