// The power of a frame of sound in overlapping triangular bands. The bands' powers add up to the
// frame's mean square, from one band below the first centre to one above the last.
#pragma once

#include "dsp/band_weights.h"
#include "dsp/stft.h"

namespace earshot {

class BandPower {
 public:
  /// At least two centres, ascending. `frames` comes from `RealFft::sizeNear`.
  BandPower(double rateHz, size_t frames, std::span<const double> centresHz);

  size_t frames() const noexcept { return 2 * (spectrum_.size() - kLanes); }
  size_t bands() const noexcept { return bands_.size(); }

  /// The spectrum of `frames()` samples under a Hann window; valid until the next call.
  const Spectrum& spectrumOf(ConstSamples frame) noexcept;

  /// Sums a value a bin, such as a product of two spectra, into the bands.
  void pool(ConstSamples bins, Samples bands) const noexcept { bands_.pool(bins, bands); }

  void measure(ConstSamples frame, Samples bands) noexcept;

 private:
  StftAnalysis analysis_;
  Spectrum spectrum_;
  Signal power_;
  BandWeights bands_;
};

}  // namespace earshot
