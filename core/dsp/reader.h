// Sound that is read a piece at a time, so that a long file never has to be in memory.
#pragma once

#include <algorithm>
#include <functional>

#include "dsp/signal.h"

namespace earshot {

/// Fills its argument with the next samples, and with silence past the end.
using Reader = std::function<void(Samples)>;

/// `x` must outlive the reader.
inline Reader readerOf(ConstSamples x) {
  return [x](Samples piece) mutable {
    const ConstSamples next = x.first(std::min(x.size(), piece.size()));
    std::fill(std::ranges::copy(next, piece.begin()).out, piece.end(), 0.0F);
    x = x.subspan(next.size());
  };
}

struct Recording {
  size_t rateHz, channels, frames;
  /// Starts at the beginning of what reaches an ear. A single channel reaches both.
  std::function<Reader(size_t ear)> open;
};

}  // namespace earshot
