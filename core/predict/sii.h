// The Speech Intelligibility Index (ANSI S3.5-1997), by its third-octave method, for one ear.
#pragma once

#include <optional>

#include "dsp/signal.h"
#include "listener/audiogram.h"
#include "predict/speech_bands.h"

namespace earshot {

/// At `kSpeechBandHz`.
using SpeechBands = std::array<double, kSpeechBandHz.size()>;

/// From 0 to 1. Speech and noise are free-field spectrum levels, in dB SPL per hertz.
double speechIntelligibilityIndex(const SpeechBands& speechDb, const SpeechBands& noiseDb,
                                  const SpeechBands& thresholdsDbHl);

/// The index of a recording, in pascals. The speech is the part of `processed` that is a filtered
/// copy of `reference`, and the noise is the rest: late echoes and distortion count as noise. There
/// is no result for under a quarter of a second of speech.
std::optional<double> sii(ConstSamples reference, ConstSamples processed, double rateHz,
                          const Audiogram& audiogram);

/// The index without a reference. In each band the noise is taken to be steady and to show in the
/// quietest 30% of the time, and the speech to be the rest. It needs a quarter of a second.
double estimatedSii(ConstSamples pascals, double rateHz, const Audiogram& audiogram);

}  // namespace earshot
