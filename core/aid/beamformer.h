// A binaural MVDR beamformer on one microphone at each ear (Souden, Benesty and Affes 2010; Tu
// 2023, eq. 2.5). In each bin the ears' outputs are
//
//   S N⁻¹ y / trace(S N⁻¹),
//
// for the covariances S of the target and N of the rest. Each ear keeps the target as it arrives
// there, and so its direction. Nothing allocates after construction.
#pragma once

#include "dsp/fft.h"

namespace earshot {

class Beamformer {
 public:
  enum class Steering : std::uint8_t {
    /// The target is straight ahead, and the rest is the same from everywhere: a fixed beam.
    kFixed,
    /// The target is straight ahead, and the rest is learned from the sound.
    kAhead,
    /// A mask says which is which.
    kMask,
  };

  Beamformer(size_t bins, double hopSeconds);

  /// Audio thread. Moves the two ears' spectra `amount` of the way to the beamformer's outputs.
  /// `mask` holds each bin's share of target, as a gain. A change of steering glides.
  void process(std::span<Spectrum> ears, Steering steering, ConstSamples mask,
               float amount) noexcept;
  void reset() noexcept;

 private:
  /// Hermitian 2 × 2 matrices for four bins; `re` and `im` are the left ear's row's second entry.
  struct Covariance {
    Vec left, right, re, im;

    Vec trace() const noexcept { return left + right; }
    Covariance scaled(Vec by) const noexcept { return {by * left, by * right, by * re, by * im}; }
    void approach(const Covariance& goal, Vec step) noexcept;
  };
  struct Bins {
    Covariance target, rest;
  };

  std::vector<Bins> bins_;
  float step_;
  size_t frames_ = 0;
};

}  // namespace earshot
