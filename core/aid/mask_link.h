// The exchange with a masking network: spectra go out, and a gain for each bin comes back. The
// network sees 0 to 8 kHz at every sample rate. Nothing allocates after construction.
#pragma once

#include "aid/network_link.h"
#include "dsp/fft.h"

namespace earshot {

class MaskLink {
 public:
  static constexpr size_t kRateHz = 16000, kHop = 64, kWindow = 384;
  static constexpr size_t kBins = kWindow / 2 + 1;

  explicit MaskLink(double windowSum);

  /// Queues one spectrum for all the channels, with their mean power. Both ears then get one set
  /// of gains, which keeps the sound's direction.
  void offer(std::span<const Spectrum> channels) noexcept;

  /// Writes the gains for the frame `age` frames before the newest, or else the latest there
  /// are. Returns false, and writes nothing, if those are too old to be of use.
  bool gainsFor(size_t age, Samples gains) noexcept;

  NetworkLink& link() noexcept { return link_; }

 private:
  float scale_;
  NetworkLink link_;
};

}  // namespace earshot
