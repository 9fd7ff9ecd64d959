// The chain for files: denoise, amplify, simulate. It has the live engine's parts, with fixed
// settings and no listening level.
#pragma once

#include <memory>

#include "aid/noise_reducer.h"
#include "engine/path.h"

namespace earshot {

class Renderer {
 public:
  struct Params {
    double rateHz;
    size_t channels;
    Denoiser denoiser;
    float strengthDb;
    /// Pascals to one unit of the input and of the output.
    double pascalsPerUnit;
    /// Holds nothing back for the network, as with the microphone.
    bool withoutSlack;
  };

  Renderer(const Params& params, const PathDesign& design);

  /// Fill these, call `process`, and read the result from them. A network's request is to be
  /// answered between calls.
  Channels& buffers() noexcept { return buffers_; }
  void process(size_t frames) noexcept;

  size_t delayFrames() const noexcept;
  NoiseReducer* noiseReducer() noexcept { return noiseReducer_.get(); }

 private:
  Timing timing_;
  double pascalsPerUnit_;
  Path path_;
  std::unique_ptr<NoiseReducer> noiseReducer_;
  Reblocker reblocker_;
  Channels buffers_;
};

}  // namespace earshot
