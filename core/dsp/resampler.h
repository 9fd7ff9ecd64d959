// Polyphase resampling with a Kaiser-windowed sinc, without delay.
#pragma once

#include "dsp/reader.h"

namespace earshot {

class Resampler {
 public:
  struct Params {
    /// The sinc's zero crossings on each side, at the lower of the two rates.
    double zeroCrossings = 32;
    double kaiserBeta = 9;

    bool operator==(const Params&) const = default;
  };

  class Stream;

  Resampler(size_t fromHz, size_t toHz, Params params);

  /// A copy of this thread's last one, if that is the same, which is quicker than designing it.
  static Resampler latest(size_t fromHz, size_t toHz, Params params);

  Signal operator()(ConstSamples x) const;
  /// Holds only a piece of the input at a time, and reuses `y`'s memory.
  void operator()(size_t frames, const Reader& read, Signal& y) const;

 private:
  struct Position {
    size_t start = 0, phase = 0;
  };

  /// Fills `y` from `position` in `padded`, as far as that reaches, and moves `position` on.
  /// Returns how many samples it filled.
  size_t fill(ConstSamples padded, Position& position, Samples y) const noexcept;
  void advance(Position& position) const noexcept;

  size_t up_, down_, wholeStep_, phaseStep_, reach_, taps_;
  Signal phases_;
};

/// Takes a signal piece by piece, and gives each part of the result as soon as it is known.
class Resampler::Stream {
 public:
  explicit Stream(Resampler resampler);

  Signal operator()(ConstSamples piece);

 private:
  Resampler resampler_;
  Signal waiting_;
  Position position_;
};

}  // namespace earshot
