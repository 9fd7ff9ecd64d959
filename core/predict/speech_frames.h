// The framing of the classic speech-coding measures, as Hansen and Pellom (1998) and Loizou (2013)
// have it: 30 ms under a Hann window, every 7.5 ms.
#pragma once

#include <algorithm>
#include <bit>
#include <numeric>
#include <optional>

#include "dsp/frame_spectra.h"
#include "dsp/window.h"

namespace earshot {

struct SpeechFrames {
  SpeechFrames(size_t samples, double rateHz)
      : size(framesIn(0.03, rateHz)),
        hop(size / 4),
        count((samples - std::min(samples, size)) / hop),
        fftSize(std::bit_ceil(2 * size)),
        bins(fftSize / 2),
        binHz(rateHz / static_cast<double>(fftSize)) {}

  Signal window() const { return hann(size, 1); }
  FrameSpectra spectraOf(ConstSamples x) const { return {x, window(), fftSize, unitPeakGain(x)}; }

  /// The mean of `valueAt(start)` over the frames that give its lowest `share` of values. Frames in
  /// which the reference is digital silence have no spectrum to compare with, and are left out.
  template <typename Value>
  std::optional<double> mean(ConstSamples reference, double share, Value valueAt) const {
    std::vector<double> values;
    const float least = 1e-7F * peak(reference);
    for (size_t i = 0; i < count; ++i) {
      if (peak(reference.subspan(i * hop, size)) > least) values.push_back(valueAt(i * hop));
    }
    const auto kept = std::lround(share * static_cast<double>(values.size()));
    if (kept == 0) return std::nullopt;
    std::ranges::nth_element(values, values.begin() + kept - 1);
    return std::accumulate(values.begin(), values.begin() + kept, 0.0) / static_cast<double>(kept);
  }

  size_t size, hop, count, fftSize, bins;
  double binHz;
};

/// The distances leave out their worst frames, whose values would swamp the mean.
inline constexpr double kKeptShare = 0.95;

}  // namespace earshot
