// The shape of the ear model's spectrum through time: its envelopes are smoothed, and summed into
// cepstral coefficients as they arrive.
#pragma once

#include "predict/ear_model.h"

namespace earshot {

/// Below this many dB above threshold, Kates's indices take a frame or a band to be silent.
inline constexpr double kAudibleDb = 2.5;

class Cepstra {
 public:
  /// Frames are `step` envelope samples apart, and are smoothed by `window`.
  Cepstra(size_t frames, size_t step, Signal window);

  void add(const HeardBands& bands);

  /// The last step: drops the frames in which the reference is inaudible, and removes each track's
  /// mean. Returns how many frames remain.
  size_t keepAudible();

  Channels reference, processed;

 private:
  size_t step_;
  Signal window_;
  /// The reference's mean amplitude over the bands, relative to threshold.
  Signal loudness_;
};

}  // namespace earshot
