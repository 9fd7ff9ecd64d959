// Fits one channel of the device's sound to a waveform network's rate, hop and delay, and back.
// Sound above the network's band is carried around it, and turned down with the top of that band.
// It runs beside the network, never on the audio thread.
#pragma once

#include "dsp/resampler.h"

namespace earshot {

class WaveformAdapter {
 public:
  struct Network {
    size_t rateHz;
    /// It takes any multiple of `hop` samples, and gives them back `delay` samples late.
    size_t hop, delay;
  };

  WaveformAdapter(size_t rateHz, const Network& network);

  /// Takes more of the device's sound, and gives what the network can now be run on.
  Signal toNetwork(ConstSamples x);

  /// Takes the network's answer, and gives the next of the device's sound. Taken together, the
  /// results line up with all that `toNetwork` was given.
  Signal fromNetwork(ConstSamples y);

 private:
  /// Follows the power at the top of a band, through the second difference.
  struct TopPower {
    float last = 0, beforeLast = 0, power = 0;
    float add(float x, float step);
  };

  size_t hop_, toSkip_;
  bool carriesHighBand_;
  float step_;
  Resampler::Stream down_, up_, lowUp_, gainUp_;
  /// The sound that is on its way: to the network, through it, and around it.
  Signal unsent_, sent_, around_;
  TopPower before_, after_;
};

}  // namespace earshot
