// Window functions.
#pragma once

#include "dsp/signal.h"

namespace earshot {

/// A Hann window whose zeros lie `margin` samples outside its ends: 0 gives the symmetric
/// window, 0.5 one that overlaps to a constant, and 1 MATLAB's `hanning`.
Signal hann(size_t size, double margin);

/// The symmetric Hamming window.
Signal hamming(size_t size);

/// Four hops long. Used for both analysis and synthesis, it overlaps to one.
Signal quarterHopWindow(size_t hop);

/// The Kaiser window at `position`, from −1 to 1.
double kaiser(double position, double beta);

struct WindowPair {
  Signal analysis;
  /// Covers the newest end of the analysis window.
  Signal synthesis;
};

/// A long analysis window for resolution, and a synthesis window of two hops for a short
/// delay. Their product is a Hann window (after Mauler and Martin 2007).
WindowPair lowDelayWindows(size_t size, size_t hop);

}  // namespace earshot
