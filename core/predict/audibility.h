// How much of speech is above a listener's thresholds: the Speech Intelligibility Index's band
// audibility, without its masking. Speech spans 15 dB on each side of its level in a band.
#pragma once

#include "dsp/reader.h"
#include "listener/audiogram.h"

namespace earshot {

/// From 0 to 1.
double audibility(size_t samples, const Reader& pascals, double rateHz, const Audiogram& audiogram);

inline double audibility(ConstSamples pascals, double rateHz, const Audiogram& audiogram) {
  return audibility(pascals.size(), readerOf(pascals), rateHz, audiogram);
}

}  // namespace earshot
