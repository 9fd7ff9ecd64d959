// The perception model of Dau et al. (1996, 1997), four bands at a time: gammatone filters one ERB
// apart, half-wave rectification, a 1 kHz low-pass, and five adaptation loops that compress steady
// sound and let onsets through. A hearing loss attenuates and expands ahead of the loops (Derleth
// et al. 2001, as Huber, Parsa and Scollie 2014 describe it).
//
// Only the filters run at 32 kHz. The loops run at 8 kHz, and their output is averaged to 1 kHz.
#pragma once

#include "dsp/gammatone.h"
#include "listener/audiogram.h"

namespace earshot {

inline constexpr size_t kPemoRateHz = 32000;
/// From 235 Hz to 14.5 kHz.
inline constexpr size_t kPemoBands = 33;

class PemoBands {
 public:
  /// Samples of sound to one of the output.
  static constexpr size_t kStep = 32;

  /// The sound is multiplied by `gain` to give pascals.
  PemoBands(size_t firstBand, const Audiogram& audiogram, double gain);

  /// Takes `kStep` samples. The result is in model units: for steady sound, 0 at threshold and 100
  /// at 100 dB SPL.
  Vec next(const float* x) noexcept;

 private:
  static constexpr size_t kLoops = 5;

  Vec rectified(const float* x) noexcept;

  AuditoryFilters filters_;
  bool followsWaveform_, impaired_ = false;
  Vec hairCell_{}, attenuation_{}, expansion_{};
  float hairCellStep_;
  std::array<float, kLoops> loopSteps_{}, restingDivisors_{};
  std::array<Vec, kLoops> divisors_{};
};

}  // namespace earshot
