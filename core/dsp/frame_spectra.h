// Short-time spectra of a whole signal, taken wherever they are wanted, and their sums over time.
#pragma once

#include "dsp/stft.h"

namespace earshot {

/// The gain that brings the peak to 1. Measures that ignore level apply it, so that very quiet
/// sound stays inside single precision.
inline float unitPeakGain(ConstSamples x) { return 1 / (peak(x) + 1e-30F); }

class FrameSpectra {
 public:
  /// `x` must outlive this.
  FrameSpectra(ConstSamples x, Signal window, size_t fftSize, double gain);

  /// Of the frame that begins at `start`. Both are valid until the next call.
  const Spectrum& at(size_t start) noexcept;
  Samples powerAt(size_t start) noexcept;

 private:
  ConstSamples x_;
  size_t frameSize_;
  StftAnalysis analysis_;
  Spectrum spectrum_;
  Signal power_;
};

/// A Hann window under which the bins' powers add up to the frame's mean square.
Signal meanSquareWindow(size_t size);

/// The mean square in each bin, over frames that overlap by half. `x` is at least a frame long.
Signal longTermSpectrum(ConstSamples x, size_t frameSize);

/// The sums that say how much of one signal is a filtered copy of another.
class CrossSpectra {
 public:
  explicit CrossSpectra(size_t bins) : xx_(bins), yy_(bins), re_(bins), im_(bins) {}

  void add(const Spectrum& x, const Spectrum& y) noexcept;

  size_t frames() const noexcept { return frames_; }
  /// The energy of `y`, and the part of it that a fixed filter on `x` explains.
  double energy(size_t bin) const noexcept { return yy_[bin]; }
  double coherentEnergy(size_t bin) const noexcept;

 private:
  std::vector<double> xx_, yy_, re_, im_;
  size_t frames_ = 0;
};

}  // namespace earshot
