// How far a denoiser may turn sound down. Suppression removes alarms with the noise (Tu 2023), and
// while nobody is speaking it gains nothing, so the limit then eases.
#pragma once

#include <algorithm>

#include "dsp/signal.h"

namespace earshot {

/// For hops of about 4 ms. Every method is for the audio thread.
class AttenuationLimit {
 public:
  static constexpr float kDefaultStrengthDb = 20;

  void setStrengthDb(float db) noexcept { strengthDb_ = db; }

  void restart() noexcept {
    db_ = strengthDb_;
    hopsWithoutSpeech_ = 0;
  }

  /// Takes the denoiser's recent energies. What it lets through is what it takes for speech.
  void update(float inputEnergy, float outputEnergy) noexcept {
    const bool speech = outputEnergy > kSpeechShare * inputEnergy;
    hopsWithoutSpeech_ = speech ? 0 : std::min(hopsWithoutSpeech_ + 1, kPatienceHops);
    const float easedDb = std::min(strengthDb_, std::max(kEasedDb, strengthDb_ / 2));
    db_ = std::clamp(hopsWithoutSpeech_ < kPatienceHops ? strengthDb_ : easedDb, db_ - kEasingDb,
                     db_ + kTighteningDb);
  }

  /// The least gain.
  float floor() const noexcept { return std::exp2(-db_ / kDbPerOctave); }

 private:
  /// Longer than the pauses in speech.
  static constexpr int kPatienceHops = 375;
  /// The eased limit must hold noise well under this share, or it would pass for speech.
  static constexpr float kSpeechShare = 0.3F, kEasedDb = 10;
  static constexpr float kEasingDb = 0.2F, kTighteningDb = 0.5F;

  float strengthDb_ = kDefaultStrengthDb, db_ = kDefaultStrengthDb;
  int hopsWithoutSpeech_ = 0;
};

}  // namespace earshot
