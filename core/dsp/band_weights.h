// Filters in the frequency domain: each band is a weighted sum of a run of bins.
#pragma once

#include "dsp/signal.h"

namespace earshot {

class BandWeights {
 public:
  /// Adds a band with `weightOf(bin)` from bin `first` up to `end`, less any zeros at its ends.
  template <typename Weight>
  void add(size_t first, size_t end, Weight weightOf) {
    while (first + 1 < end && weightOf(first) == 0) ++first;
    while (first + 1 < end && weightOf(end - 1) == 0) --end;
    Band& band = bands_.emplace_back(first, Signal{});
    for (size_t bin = first; bin < end; ++bin)
      band.weights.push_back(static_cast<float>(weightOf(bin)));
  }

  size_t size() const noexcept { return bands_.size(); }

  void pool(ConstSamples bins, Samples bands) const noexcept {
    for (size_t b = 0; b < bands_.size(); ++b) {
      const auto& [firstBin, weights] = bands_[b];
      bands[b] = dot(&bins[firstBin], weights.data(), weights.size());
    }
  }

 private:
  struct Band {
    size_t firstBin;
    Signal weights;
  };

  std::vector<Band> bands_;
};

}  // namespace earshot
