// The live chain:
//
//   mixer ─┬─ noise reducer ─► aid ─┐           tinnitus
//          ├─ (unaided) ────────────┴─► loss ─► + ─► loudness guard ─► volume ─► limiter
//          └─ typical hearing ──────────────────────────────┘
//
// Construct it before the sound starts. Every other method is for the audio thread, and none
// allocates, locks or designs a filter.
#pragma once

#include "aid/noise_reducer.h"
#include "engine/howl_detector.h"
#include "engine/loudness_guard.h"
#include "engine/path_fader.h"
#include "listener/level.h"
#include "loss/tinnitus.h"
#include "scene/mixer.h"

namespace earshot {

class Engine {
 public:
  static constexpr size_t kMaxFrames = 1024;
  /// `buffers()` takes the mixer's two decks, and gives back a pair of ears for each `Output`.
  static constexpr size_t kBuffers = 2 * Mixer::kDeckChannels;
  /// All but the first are in pascals, for meters and displays.
  enum Output : std::uint8_t { kHeadphones, kClean, kAtEar, kTypical, kHeard };

  /// At a volume of 0 dB, 65 dB SPL plays at −32 dBFS.
  static constexpr float kFullScaleDbSpl = 97;
  static constexpr float kCeiling = 0.7F;

  /// The highest volume at which an aid's maximum output is still under the limiter's ceiling.
  static double volumeForOutputDb(double mostOutputDbSpl) {
    return kFullScaleDbSpl + gainToDb(kCeiling / std::numbers::sqrt2) - mostOutputDbSpl;
  }

  /// Fixed for the engine's life, so that no setting can take the guard away. In both kinds of
  /// trial the paths are `responsive`. For a listener with a loss of their own, gain is the point:
  /// there the study caps it (see trial/gain_cap.h), and the guard is left out.
  enum class Use : std::uint8_t { kSimulator, kTrialOfSimulatedLoss, kTrialOfOwnLoss };

  explicit Engine(double rateHz, Use use = Use::kSimulator);

  Channels& buffers() noexcept { return buffers_; }
  void process(size_t frames) noexcept;

  /// Fades in. Call it while `silent()`. Playback is held back to give a network time; the
  /// microphone is not, and stops by itself when it howls. Live sound that cannot feed back, such
  /// as a tone from someone's audio graph, is a microphone without `mayHowl`.
  void start(bool microphone, bool mayHowl = true) noexcept;
  /// For an engine that takes over from another, whose mode may have been far quieter.
  void fadeUpSlowly() noexcept { guard_.fadeUpFromLowest(); }
  /// Fades out.
  void stop() noexcept { fade_.glideTo(GainRamp::kOffDb); }
  bool silent() const noexcept { return fade_.gain() == 0; }

  void setVolumeDb(float db) noexcept {
    volume_.glideTo(db + static_cast<float>(kPascalDbSpl) - kFullScaleDbSpl);
  }
  Mixer& mixer() noexcept { return mixer_; }
  NoiseReducer& noiseReducer() noexcept { return noiseReducer_; }
  Tinnitus& tinnitus() noexcept { return tinnitus_; }
  PathFader& paths() noexcept { return paths_; }

  /// The guard has lately had to turn the sound down.
  bool tooLoud() const noexcept { return !silent() && guard_.tooLoud(); }
  bool howled() const noexcept { return howled_; }
  size_t delayFrames() const noexcept;

 private:
  void processBlock(Channels& block) noexcept;

  Timing timing_;
  Reblocker reblocker_;
  Mixer mixer_;
  HowlDetector howl_;
  NoiseReducer noiseReducer_;
  std::vector<DelayLine> openDelays_, cleanDelays_;
  PathFader paths_;
  Tinnitus tinnitus_;
  LoudnessGuard guard_;
  GainRamp volume_, fade_;
  Limiter limiter_;
  Channels buffers_, typical_, ahead_, heard_;
  bool guarded_, mayHowl_ = false, howled_ = false;
  float onset_ = 0;
};

}  // namespace earshot
