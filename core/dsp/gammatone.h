// Fourth-order gammatone filters, four bands to a vector. Each is a cascade of complex
// one-pole sections, which stays accurate in single precision where the expanded recursion
// does not. The measures tap the cascade differently, so it has several outputs.
#pragma once

#include "dsp/complex_vec.h"
#include "dsp/signal.h"

namespace earshot {

/// The normal auditory filter's equivalent rectangular bandwidth (Glasberg and Moore 1990).
inline double erbHz(double centreHz) { return 24.7 * (1 + 0.00437 * centreHz); }

/// The ERB-number scale, whose unit is the Cam.
inline double camAt(double hz) { return 21.366 * std::log10(1 + 0.00437 * hz); }
inline double hzAtCam(double cam) { return (std::pow(10.0, cam / 21.366) - 1) / 0.00437; }

/// `decayHz` is the b of the impulse response t³ exp(−2πbt) cos(2πft).
inline std::complex<double> gammatonePole(double centreHz, double decayHz, double rateHz) {
  return std::polar(std::exp(-2 * kPi * decayHz / rateHz), 2 * kPi * centreHz / rateHz);
}

class Gammatone {
 public:
  using Output = ComplexVec;

  void setPole(size_t lane, std::complex<double> pole) noexcept { pole_.set(lane, pole); }

  /// Feeds a sample to the cascade, and gives 1 / (1 − pz⁻¹)⁴.
  template <typename Sample>
  Output analytic(Sample x) noexcept {
    sections_[0] = pole_ * sections_[0] + x;
    for (size_t i = 1; i < sections_.size(); ++i)
      sections_[i] = pole_ * sections_[i] + sections_[i - 1];
    return sections_.back();
  }

  /// After `analytic`: (1 + 2pz⁻¹)² / (1 − pz⁻¹)⁴, HASPI's filter (Kates 2013). In terms of
  /// one section u = 1 / (1 − pz⁻¹), that is 9u⁴ − 12u³ + 4u², so the zeros cost no state.
  Output withZeros() const noexcept {
    const auto& s = sections_;
    return {9.0F * s[3].re - 12.0F * s[2].re + 4.0F * s[1].re,
            9.0F * s[3].im - 12.0F * s[2].im + 4.0F * s[1].im};
  }

  Vec envelope() const noexcept { return abs(withZeros()); }

  /// The factors that give `analytic` and `envelope` the amplitude of a tone at the centre.
  static double analyticScale(std::complex<double> pole) {
    return 2 * std::pow(1 - std::abs(pole), 4);
  }
  static double envelopeScale(std::complex<double> pole) {
    return analyticScale(pole) / std::pow(1 + 2 * std::abs(pole), 2);
  }

  /// Call every few dozen samples; see `flushed`.
  void flush() noexcept {
    for (Output& s : sections_) s = flushed(s);
  }

 private:
  Output pole_{};
  std::array<Output, 4> sections_{};
};

/// Four normal auditory filters, each one ERB wide. The real part of the output is the band's
/// waveform, and its magnitude the band's envelope.
class AuditoryFilters {
 public:
  /// `centreHzOf` takes a lane.
  template <typename Centre>
  AuditoryFilters(double rateHz, double gain, Centre centreHzOf) : gain_(static_cast<float>(gain)) {
    for (size_t lane = 0; lane < kLanes; ++lane) {
      const double hz = centreHzOf(lane);
      const auto pole = gammatonePole(hz, 1.019 * erbHz(hz), rateHz);
      filter_.setPole(lane, pole);
      scale_[lane] = static_cast<float>(Gammatone::analyticScale(pole));
    }
  }

  ComplexVec operator()(float x) noexcept { return scale_ * filter_.analytic(splat(gain_ * x)); }
  void flush() noexcept { filter_.flush(); }

 private:
  Gammatone filter_;
  Vec scale_{};
  float gain_;
};

}  // namespace earshot
