// How a band's envelope is found in time for the band itself.
//
// The model smooths the rectified band forwards and backwards, so that the envelope does not lag.
// Live, the only view ahead is the band's own delay, and the lowest bands have next to none.
#pragma once

#include "dsp/biquad.h"
#include "dsp/real_gammatone.h"
#include "loss/timing.h"

namespace earshot {

struct EnvelopeDesign {
  static constexpr size_t kBackwardTaps = 16;
  /// Above this a band's delay is look-ahead enough.
  static constexpr double kEarlyUnderHz = 500;

  /// `aheadFrames` is how long the band waits for its envelope.
  static EnvelopeDesign of(std::complex<double> pole, double aheadFrames, const Timing& timing);

  /// What is rectified: a mixture of the filter's sections. The earlier ones show what the last
  /// is about to do.
  std::array<double, RealGammatone::kSections> mixture;

  /// The low-pass filter, at one sample a step: the model's forward pass, and an FIR over the
  /// newest samples first that stands in for its backward pass.
  BiquadDesign forwards;
  std::array<double, kBackwardTaps> backwards;
};

}  // namespace earshot
