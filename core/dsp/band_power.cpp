#include "dsp/band_power.h"

#include "dsp/interpolate.h"
#include "dsp/window.h"

namespace earshot {

BandPower::BandPower(double rateHz, size_t frames, std::span<const double> centresHz)
    : analysis_(hann(frames, 0.5), frames), spectrum_(frames), power_(spectrum_.size()) {
  const double binHz = rateHz / static_cast<double>(frames);
  // One-sided, and corrected for the window, whose mean square is 3/8.
  const double normalise = 2 / (0.375 * std::pow(frames, 2));
  // Each bin is sampled across its width, because a band can be narrower than a bin.
  constexpr int kParts = 8;
  for (size_t b = 0; b < centresHz.size(); ++b) {
    const double centre = centresHz[b];
    const double below = b > 0 ? centresHz[b - 1] : centre * centre / centresHz[1];
    const double above =
        b + 1 < centresHz.size() ? centresHz[b + 1] : centre * centre / centresHz[b - 1];
    const size_t first = std::min(static_cast<size_t>(below / binHz), frames / 2);
    const size_t last = std::min(static_cast<size_t>(above / binHz) + 1, frames / 2);
    bands_.add(first, last + 1, [&](size_t bin) {
      double weight = 0;
      for (int part = 0; part < kParts; ++part) {
        const double hz = (static_cast<double>(bin) + (part + 0.5) / kParts - 0.5) * binHz;
        weight += interpolate(std::array{below, centre, above}, std::array{0.0, 1.0, 0.0}, hz);
      }
      return weight * normalise / kParts;
    });
  }
}

const Spectrum& BandPower::spectrumOf(ConstSamples frame) noexcept {
  analysis_.push(frame);
  analysis_.analyse(spectrum_);
  return spectrum_;
}

void BandPower::measure(ConstSamples frame, Samples bands) noexcept {
  spectrumOf(frame);
  for (size_t k = 0; k < power_.size(); k += kLanes) store(&power_[k], spectrum_.power(k));
  pool(power_, bands);
}

}  // namespace earshot
