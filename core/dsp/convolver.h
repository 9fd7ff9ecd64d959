// An FIR filter by uniformly partitioned overlap-save convolution. It takes blocks of one
// size and adds no delay. Nothing allocates after construction.
#pragma once

#include "dsp/complex_vec.h"
#include "dsp/fft.h"

namespace earshot {

class Convolver {
 public:
  Convolver(size_t blockFrames, size_t maxTaps);

  /// Takes a filter of at most `maxTaps`, and forgets past input.
  void restart(ConstSamples taps) noexcept;

  void process(Samples block) noexcept;

 private:
  /// Puts `spectrum_` at that place in each run.
  void keep(std::vector<ComplexVec>& runs, size_t place) const noexcept;

  size_t blockFrames_;
  RealFft fft_;
  size_t partitionCount_, newest_ = 0;
  Spectrum spectrum_;
  /// For each four bins, a run of all the partitions; and a ring of the inputs that they meet.
  std::vector<ComplexVec> partitions_, inputs_;
  Signal history_, frame_;
};

/// The whole convolution of a whole signal: as long as both together, less one.
Signal convolve(ConstSamples x, ConstSamples taps);

}  // namespace earshot
