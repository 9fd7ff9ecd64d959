// The real FFT. KissFFT transforms the signal's four interleaved phases at once, one to a
// SIMD lane, and a last radix-4 pass joins them.
#pragma once

#include <memory>

#include "dsp/signal.h"

struct kiss_fftr_state;

namespace earshot {

/// Bins from zero to the Nyquist frequency, padded with zeros to a whole number of lanes.
struct Spectrum {
  explicit Spectrum(size_t fftSize) : re(fftSize / 2 + kLanes), im(re.size()) {}

  size_t size() const noexcept { return re.size(); }
  void clear() noexcept;

  /// The squared magnitudes of four bins.
  Vec power(size_t bin) const noexcept {
    return load(&re[bin]) * load(&re[bin]) + load(&im[bin]) * load(&im[bin]);
  }

  /// Adds `a` times `b`, or times its conjugate.
  void addProduct(const Spectrum& a, const Spectrum& b, bool conjugate = false) noexcept;

  Signal re, im;
};

class RealFft {
 public:
  /// `size` is a multiple of 8, and at least 32.
  explicit RealFft(size_t size);

  /// The quickest sizes: multiples of 32 with no prime factor above 5.
  static size_t sizeAtLeast(size_t frames);
  static size_t sizeNear(double frames);

  /// This thread's transform of that size, for work that would otherwise plan it anew.
  static RealFft& shared(size_t size);

  size_t size() const noexcept { return size_; }

  /// Neither allocates. `inverse` undoes `forward` exactly, scale included.
  void forward(ConstSamples x, Spectrum& spectrum) noexcept;
  void inverse(const Spectrum& spectrum, Samples x) noexcept;

 private:
  struct Complex {
    Vec re, im;
  };
  using Plan = std::unique_ptr<kiss_fftr_state, void (*)(void*)>;

  size_t size_;
  Plan forward_, inverse_;
  std::vector<Complex> phases_, twiddles_;
};

}  // namespace earshot
