#include "dsp/frame_spectra.h"

#include <algorithm>

#include "dsp/window.h"

namespace earshot {
namespace {

Signal scaled(Signal window, double gain) {
  scale(window, gain);
  return window;
}

}  // namespace

FrameSpectra::FrameSpectra(ConstSamples x, Signal window, size_t fftSize, double gain)
    : x_(x),
      frameSize_(window.size()),
      analysis_(scaled(std::move(window), gain), fftSize),
      spectrum_(fftSize),
      power_(spectrum_.size()) {}

const Spectrum& FrameSpectra::at(size_t start) noexcept {
  analysis_.push(x_.subspan(start, frameSize_));
  analysis_.analyse(spectrum_);
  return spectrum_;
}

Samples FrameSpectra::powerAt(size_t start) noexcept {
  at(start);
  for (size_t k = 0; k < power_.size(); k += kLanes) store(&power_[k], spectrum_.power(k));
  return power_;
}

Signal meanSquareWindow(size_t size) {
  // One-sided, and corrected for the window, whose mean square is 3/8.
  return scaled(hann(size, 0.5), std::sqrt(2 / 0.375) / static_cast<double>(size));
}

Signal longTermSpectrum(ConstSamples x, size_t frameSize) {
  FrameSpectra spectra(x, meanSquareWindow(frameSize), frameSize, 1);
  const size_t frames = 2 * x.size() / frameSize - 1;
  const float share = 1 / static_cast<float>(frames);
  Signal mean(Spectrum(frameSize).size());
  for (size_t i = 0; i < frames; ++i)
    addAlong(mean, spectra.powerAt(i * (frameSize / 2)), share, share);
  return mean;
}

void CrossSpectra::add(const Spectrum& x, const Spectrum& y) noexcept {
  for (size_t k = 0; k < xx_.size(); ++k) {
    const double xr = x.re[k], xi = x.im[k], yr = y.re[k], yi = y.im[k];
    xx_[k] += xr * xr + xi * xi;
    yy_[k] += yr * yr + yi * yi;
    re_[k] += xr * yr + xi * yi;
    im_[k] += xr * yi - xi * yr;
  }
  ++frames_;
}

double CrossSpectra::coherentEnergy(size_t bin) const noexcept {
  return std::min((re_[bin] * re_[bin] + im_[bin] * im_[bin]) / (xx_[bin] + 1e-300), yy_[bin]);
}

}  // namespace earshot
