// The simulator's block size and delay at a sample rate. They do not depend on the audiogram,
// so both ears always have the same delay.
#pragma once

#include "dsp/fft.h"
#include "loss/loss_class.h"

namespace earshot {

struct Timing {
  /// From input to output, the gathering of a block included.
  static constexpr double kDelaySeconds = 0.009;

  explicit Timing(double rate)
      : rateHz(rate),
        blockFrames(8 * framesIn(64 / kModelRateHz / 8, rate)),
        smearingFftSize(RealFft::sizeNear(512 * rate / kModelRateHz)),
        delayFrames(static_cast<size_t>(kDelaySeconds * rate) - blockFrames) {}

  double blockSeconds() const { return static_cast<double>(blockFrames) / rateHz; }
  /// The model waits for all four frames that overlap a sample, which takes three blocks.
  size_t smearingDelayFrames() const { return 2 * blockFrames; }
  /// Recruitment gains are computed once a step, and glide in between.
  size_t stepFrames() const { return blockFrames / 2; }
  size_t toCochleaTaps() const { return 8 * blockFrames; }
  /// Longer, because it also evens out the sum of the narrow low bands.
  size_t toFieldTaps() const { return 12 * blockFrames; }

  double rateHz;
  /// The smearing hop, about 1.45 ms; a multiple of 8.
  size_t blockFrames;
  size_t smearingFftSize;
  /// From a block going in to its coming out.
  size_t delayFrames;
};

}  // namespace earshot
