// Keeps a denoiser's output from being louder than its input, whatever a network returns.
#pragma once

#include <algorithm>

#include "dsp/signal.h"

namespace earshot {

class NoLouder {
 public:
  /// Audio thread; does not allocate. It takes one channel's hops of about 4 ms.
  void process(Samples output, ConstSamples input) noexcept {
    peak_ = std::max(peak(input), decayed(peak_));
    sanitise(output, 2 * peak_);
    inputEnergy_ = decayed(inputEnergy_) + dot(input.data(), input.data(), input.size());
    outputEnergy_ = decayed(outputEnergy_) + dot(output.data(), output.data(), output.size());
    const float gain = outputEnergy_ > inputEnergy_ ? std::sqrt(inputEnergy_ / outputEnergy_) : 1;
    scaleAlong(output, gain_, gain);
    gain_ = gain;
  }

  /// Over the last 20 ms or so.
  float inputEnergy() const noexcept { return inputEnergy_; }
  float outputEnergy() const noexcept { return std::min(outputEnergy_, inputEnergy_); }

 private:
  static float decayed(float x) noexcept { return x < 1e-20F ? 0 : 0.8F * x; }

  float peak_ = 0, inputEnergy_ = 0, outputEnergy_ = 0, gain_ = 1;
};

}  // namespace earshot
