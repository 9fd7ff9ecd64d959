// The aid's noise reduction. A low-delay STFT carries the Wiener filter, the beamformers and a
// masking network's gains; a waveform network's sound takes the place of that STFT's output.
//
// Networks answer late, so the sound can be held back for them by some slack. With no slack (the
// microphone) a masking network's latest gains are applied to the present frame. When an answer
// is too old or missing, the Wiener filter fades in instead.
#pragma once

#include "aid/attenuation_limit.h"
#include "aid/beamformer.h"
#include "aid/mask_link.h"
#include "aid/no_louder.h"
#include "aid/wiener.h"
#include "dsp/reblocker.h"
#include "dsp/stft.h"
#include "dsp/window.h"

namespace earshot {

/// The three beamformers need two channels, and leave a single one as it is.
enum class Denoiser : std::uint8_t {
  kNone,
  kWiener,
  kDirectional,
  kMvdr,
  /// This and those after it need a network.
  kMaskMvdr,
  kMask,
  kWaveform,
};

class NoiseReducer {
 public:
  /// About 4 ms.
  static size_t hopAt(double rateHz);

  NoiseReducer(double rateHz, size_t channels, size_t maxSlackHops);

  /// Audio thread; none of these allocates. `restart` forgets past input; the settings fade.
  void restart(size_t slackHops) noexcept;
  void select(Denoiser denoiser) noexcept { denoiser_ = denoiser; }
  /// The most that anything is turned down.
  void setStrengthDb(float db) noexcept { limit_.setStrengthDb(db); }
  void process(std::span<Signal> channels) noexcept;

  size_t delayFrames() const noexcept { return (2 + slackHops_) * hop_; }

  NetworkLink& masks() noexcept { return masks_.link(); }
  /// Its frames and their answers hold one hop of each channel.
  NetworkLink& waveforms() noexcept { return waveforms_; }

  /// How much of the chosen network's work is being heard, from 0 to 1.
  float networkShare() const noexcept { return std::max(shares_.mask, shares_.waveform); }
  /// How far the sound has been turned down over the last second or so.
  float attenuationDb() const noexcept;

 private:
  struct Channel {
    StftAnalysis analysis;
    Wiener wiener;
    StftSynthesis synthesis;
    NoLouder noLouder;
  };
  /// Each from 0 to 1: gains at all, the network's rather than Wiener's, and the other two ways.
  struct Shares {
    float gains, mask, beam, waveform;
  };

  void processHop(Channels& hop) noexcept;
  Shares wantedShares(bool hasMask, bool hasWaveform) const noexcept;
  bool waveformInTime() noexcept;
  void filter(std::vector<Spectrum>& frame) noexcept;
  void finish(Channels& hop) noexcept;

  size_t hop_;
  WindowPair windows_;
  Reblocker reblocker_;
  std::vector<Channel> channels_;
  /// The frames held back, each with a spectrum a channel.
  std::vector<std::vector<Spectrum>> held_;
  MaskLink masks_;
  NetworkLink waveforms_;
  Signal gains_, mask_;
  Beamformer beamformer_;
  Beamformer::Steering steering_ = Beamformer::Steering::kFixed;
  Denoiser denoiser_ = Denoiser::kNone;
  size_t slackHops_ = 0, newest_ = 0;
  Shares shares_{};
  AttenuationLimit limit_;
  float lastWaveformShare_ = 0;
  float inputEnergy_ = 0, outputEnergy_ = 0;
};

}  // namespace earshot
