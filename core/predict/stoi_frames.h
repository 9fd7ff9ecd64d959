// The analysis that STOI, ESTOI and MBSTOI share: the frames that hold speech are joined into a new
// signal, whose short-time spectra are read in third octaves.
#pragma once

#include "dsp/stft.h"

namespace earshot {

inline constexpr size_t kStoiBands = 15;
/// The 384 ms over which envelopes are compared.
inline constexpr size_t kSegmentFrames = 30;

inline double stoiBandHz(double band) { return 150 * std::exp2(band / 3); }

/// Each band's first bin, and the end of the last band.
std::array<size_t, kStoiBands + 1> stoiBandEdges();

/// Where the frames start that are within 40 dB of the loudest.
std::vector<size_t> framesWithSpeech(ConstSamples x);

class JoinedFrames {
 public:
  /// `x` and `starts`, which has at least two entries, must outlive this.
  JoinedFrames(ConstSamples x, std::span<const size_t> starts, float gain);

  size_t size() const noexcept { return starts_.size() - 1; }

  /// Valid until the next call.
  const Spectrum& next() noexcept;

 private:
  void pushHop() noexcept;

  ConstSamples x_;
  std::span<const size_t> starts_;
  size_t index_ = 0;
  Signal window_, hop_;
  StftAnalysis analysis_;
  Spectrum spectrum_;
};

}  // namespace earshot
