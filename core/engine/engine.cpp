#include "engine/engine.h"

namespace earshot {
namespace {

/// 128 ms: time to gather a batch of frames, and to run the network on it.
constexpr size_t kPlaybackSlackHops = 32;
constexpr double kLongestDelaySeconds = 0.2;
constexpr float kFadeInFromDb = -50;
/// The fade is well under way when the first sound has passed the delays, so its edge is rounded.
constexpr double kOnsetSeconds = 0.01;

}  // namespace

Engine::Engine(double rateHz, Use use)
    : timing_(rateHz),
      reblocker_(kBuffers, timing_.blockFrames),
      mixer_(rateHz, timing_.blockFrames),
      howl_(rateHz),
      noiseReducer_(rateHz, kEars, kPlaybackSlackHops),
      openDelays_(kEars, DelayLine(timing_.blockFrames, framesIn(kLongestDelaySeconds, rateHz))),
      cleanDelays_(openDelays_),
      paths_(timing_, use != Use::kSimulator),
      tinnitus_(rateHz, timing_.blockFrames),
      guard_(rateHz, timing_.blockFrames),
      volume_(timing_.blockSeconds(), {.riseDbPerSecond = 20, .fallDbPerSecond = 200}),
      fade_(timing_.blockSeconds(), {.riseDbPerSecond = 60, .fallDbPerSecond = 800}),
      limiter_(kEars, timing_.blockFrames, rateHz, kCeiling),
      buffers_(kBuffers, Signal(kMaxFrames)),
      typical_(kEars, Signal(timing_.blockFrames)),
      ahead_(typical_),
      heard_(typical_),
      guarded_(use != Use::kTrialOfOwnLoss) {
  setVolumeDb(0);
}

void Engine::start(bool microphone, bool mayHowl) noexcept {
  mayHowl_ = microphone && mayHowl;
  howled_ = false;
  howl_.reset();
  mixer_.settle();
  noiseReducer_.restart(microphone ? 0 : kPlaybackSlackHops);
  for (DelayLine& delay : openDelays_) delay.reset();
  for (DelayLine& delay : cleanDelays_) delay.reset();
  paths_.restart();
  guard_.restart();
  onset_ = 0;
  volume_.jumpTo(volume_.targetDb());
  fade_.jumpTo(kFadeInFromDb);
  fade_.glideTo(0);
}

size_t Engine::delayFrames() const noexcept {
  // The guard and the limiter each look one block ahead.
  return reblocker_.delayFrames() + noiseReducer_.delayFrames() + paths_.aidDelayFrames() +
         timing_.delayFrames + (guarded_ ? 2 : 1) * timing_.blockFrames;
}

void Engine::process(size_t frames) noexcept {
  reblocker_.process(buffers_, frames, [this](Channels& block) { processBlock(block); });
}

void Engine::processBlock(Channels& block) noexcept {
  if (silent()) {
    for (Signal& channel : block) std::ranges::fill(channel, 0.0F);
    return;
  }
  for (Signal& channel : block) sanitise(channel, kMaxPascals);
  if (mayHowl_ && howl_.process(block[mixer_.deck() * Mixer::kDeckChannels])) {
    howled_ = true;
    stop();
  }
  if (onset_ < 1) {
    const float next =
        std::min(onset_ + static_cast<float>(timing_.blockSeconds() / kOnsetSeconds), 1.0F);
    for (Signal& channel : block) scaleAlong(channel, onset_, next);
    onset_ = next;
  }
  auto& [clean, open, aids] = mixer_.process(block);

  const size_t denoiserDelay = noiseReducer_.delayFrames();
  const size_t heardDelay = denoiserDelay + paths_.aidDelayFrames() + timing_.delayFrames;
  const size_t lead = SpanBudget::kLeadBlocks * timing_.blockFrames;
  for (size_t ear = 0; ear < kEars; ++ear) {
    openDelays_[ear].process(open[ear], denoiserDelay);
    std::ranges::copy(openDelays_[ear].read(heardDelay), typical_[ear].begin());
    std::ranges::copy(openDelays_[ear].read(heardDelay - lead), ahead_[ear].begin());
    cleanDelays_[ear].process(clean[ear], denoiserDelay);
  }
  noiseReducer_.process(aids);
  if (paths_.process({open, aids, typical_}, heard_)) guard_.fadeUpFromHere();
  tinnitus_.process(heard_, typical_);
  if (guarded_) guard_.process(heard_, typical_, ahead_, paths_.levelMatchDb());

  const auto output = [&](Output which) { return std::span(block).subspan(which * kEars, kEars); };
  copyChannels(clean, output(kClean));
  copyChannels(paths_.atEar(), output(kAtEar));
  copyChannels(typical_, output(kTypical));
  copyChannels(heard_, output(kHeard));

  const GainRamp::Step volume = volume_.next(), fade = fade_.next();
  for (Signal& channel : heard_) scaleAlong(channel, volume.from * fade.from, volume.to * fade.to);
  // Where typical hearing would be limited, every mode is, or the others could end up over 6 dB
  // louder than what is left of it. The guard has delayed the sound by a block.
  float typicalPeak = 0;
  for (DelayLine& delay : openDelays_)
    typicalPeak = std::max(typicalPeak, peak(delay.read(heardDelay + timing_.blockFrames)));
  limiter_.process(heard_, guarded_ ? typicalPeak * volume.to * fade.to : 0);
  copyChannels(heard_, output(kHeadphones));
}

}  // namespace earshot
