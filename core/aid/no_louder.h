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
    const float hop = dot(output.data(), output.data(), output.size());
    wantedEnergy_ = decayed(wantedEnergy_) + hop;
    outputEnergy_ = decayed(outputEnergy_);
    // The gain glides, unless that would be too late.
    const float most = gainFor(std::max(inputEnergy_ - outputEnergy_, 0.0F), hop);
    const float gain = std::min(gainFor(inputEnergy_, wantedEnergy_), most);
    scaleAlong(output, std::min(gain_, most), gain);
    gain_ = gain;
    outputEnergy_ += dot(output.data(), output.data(), output.size());
  }

  /// Over the last 20 ms or so.
  float inputEnergy() const noexcept { return inputEnergy_; }
  float outputEnergy() const noexcept { return outputEnergy_; }

 private:
  static float decayed(float x) noexcept { return x < 1e-20F ? 0 : 0.8F * x; }
  static float gainFor(float allowed, float wanted) noexcept {
    return wanted > allowed ? std::sqrt(allowed / wanted) : 1;
  }

  float peak_ = 0, inputEnergy_ = 0, wantedEnergy_ = 0, outputEnergy_ = 0, gain_ = 1;
};

}  // namespace earshot
