#include "aid/noise_reducer.h"

#include <numeric>
#include <utility>

namespace earshot {
namespace {

constexpr double kHopSeconds = static_cast<double>(MaskLink::kHop) / MaskLink::kRateHz;
constexpr size_t kWindowHops = MaskLink::kWindow / MaskLink::kHop;
constexpr float kFadePerHop = 1.0F / 16;
/// A waveform can be faded out only while there is some left, so its end is looked out for.
constexpr size_t kWaveformFadeHops = 4;
constexpr float kMeterPerHop = 1.0F / 250;
constexpr float kQuietest = 1e-12F;

void glide(float& value, float goal, float step = kFadePerHop) {
  value = std::clamp(goal, value - step, value + step);
}

}  // namespace

size_t NoiseReducer::hopAt(double rateHz) {
  // Whole lanes make the window a size that the FFT takes, so its bins are the network's own.
  return static_cast<size_t>(kHopSeconds * rateHz + 1e-6) / kLanes * kLanes;
}

NoiseReducer::NoiseReducer(double rateHz, size_t channels, size_t maxSlackHops)
    : hop_(hopAt(rateHz)),
      windows_(lowDelayWindows(kWindowHops * hop_, hop_)),
      reblocker_(channels, hop_),
      held_(maxSlackHops + 1, std::vector(channels, Spectrum(windows_.analysis.size()))),
      masks_(std::accumulate(windows_.analysis.begin(), windows_.analysis.end(), 0.0)),
      waveforms_(channels * hop_, channels * hop_),
      gains_(held_[0][0].size()),
      mask_(gains_.size()),
      beamformer_(gains_.size(), kHopSeconds) {
  const size_t size = windows_.analysis.size();
  channels_.reserve(channels);
  for (size_t c = 0; c < channels; ++c) {
    channels_.push_back(
        {{windows_.analysis, size}, {size, kHopSeconds}, {windows_.synthesis, size, size}, {}});
  }
}

void NoiseReducer::restart(size_t slackHops) noexcept {
  slackHops_ = slackHops;
  shares_ = wantedShares(false, false);
  limit_.restart();
  inputEnergy_ = outputEnergy_ = lastWaveformShare_ = 0;
  reblocker_.reset();
  beamformer_.reset();
  masks_.link().forget();
  waveforms_.forget();
  for (Channel& channel : channels_) {
    channel.analysis.reset();
    channel.wiener.reset();
    channel.synthesis.reset();
    channel.noLouder = {};
  }
  for (auto& frame : held_) std::ranges::for_each(frame, &Spectrum::clear);
}

float NoiseReducer::attenuationDb() const noexcept {
  return 10 * std::log10((inputEnergy_ + kQuietest) / (outputEnergy_ + kQuietest));
}

void NoiseReducer::process(std::span<Signal> channels) noexcept {
  reblocker_.process(channels, channels.front().size(), [this](Channels& hop) { processHop(hop); });
}

NoiseReducer::Shares NoiseReducer::wantedShares(bool hasMask, bool hasWaveform) const noexcept {
  using enum Denoiser;
  const auto among = [this](auto... ways) { return ((denoiser_ == ways) || ...) ? 1.0F : 0.0F; };
  return {.gains = among(kWiener, kMask, kWaveform),
          .mask = hasMask ? among(kMask, kMaskMvdr) : 0,
          .beam = channels_.size() == 2 ? among(kDirectional, kMvdr, kMaskMvdr) : 0,
          .waveform = hasWaveform ? among(kWaveform) : 0};
}

bool NoiseReducer::waveformInTime() noexcept {
  const size_t due = waveforms_.numberAt(slackHops_ + 1);
  for (size_t ahead = 0; ahead <= kWaveformFadeHops; ++ahead) {
    if (waveforms_.answer(due + ahead).empty()) return false;
  }
  return true;
}

void NoiseReducer::processHop(Channels& hop) noexcept {
  newest_ = (newest_ + 1) % held_.size();
  const Samples waveform = waveforms_.offer();
  for (size_t c = 0; c < channels_.size(); ++c) {
    std::ranges::copy(hop[c], &waveform[c * hop_]);
    channels_[c].analysis.push(hop[c]);
    channels_[c].analysis.analyse(held_[newest_][c]);
  }
  masks_.offer(held_[newest_]);

  const bool hasMask = masks_.gainsFor(slackHops_, mask_);
  const Shares wanted = wantedShares(hasMask, waveformInTime());
  glide(shares_.gains, wanted.gains);
  glide(shares_.mask, wanted.mask);
  glide(shares_.beam, wanted.beam);
  glide(shares_.waveform, wanted.waveform, 1.0F / kWaveformFadeHops);
  if (wanted.beam > 0) {
    using enum Beamformer::Steering;
    const auto adaptive = wanted.mask > 0 ? kMask : kAhead;
    steering_ = denoiser_ == Denoiser::kDirectional ? kFixed : adaptive;
  }

  auto& due = held_[(newest_ + held_.size() - slackHops_) % held_.size()];
  filter(due);
  for (size_t c = 0; c < channels_.size(); ++c) channels_[c].synthesis.add(due[c], hop[c]);
  finish(hop);
}

void NoiseReducer::filter(std::vector<Spectrum>& frame) noexcept {
  const float floor = limit_.floor();
  for (size_t c = 0; c < channels_.size(); ++c) {
    Spectrum& spectrum = frame[c];
    channels_[c].wiener.gainsFor(spectrum, gains_);
    for (size_t k = 0; k < spectrum.size(); k += kLanes) {
      const Vec wiener = load(&gains_[k]);
      const Vec wanted = max(wiener + shares_.mask * (load(&mask_[k]) - wiener), splat(floor));
      const Vec gain = 1.0F + shares_.gains * (wanted - 1.0F);
      store(&spectrum.re[k], gain * load(&spectrum.re[k]));
      store(&spectrum.im[k], gain * load(&spectrum.im[k]));
    }
  }
  if (shares_.beam > 0)
    beamformer_.process(frame, steering_, mask_, shares_.beam * (1 - floor));
  else
    beamformer_.reset();
}

void NoiseReducer::finish(Channels& hop) noexcept {
  // Synthesis gives out the hop before the newest in its frame.
  const size_t due = waveforms_.numberAt(slackHops_ + 1);
  const ConstSamples inputs = waveforms_.frame(due), answers = waveforms_.answer(due);
  const float from = std::exchange(lastWaveformShare_, shares_.waveform), to = shares_.waveform;
  const float floor = limit_.floor();
  float inputEnergy = kQuietest, outputEnergy = 0;
  for (size_t c = 0; c < channels_.size(); ++c) {
    const ConstSamples input = inputs.subspan(c * hop_, hop_);
    if (from + to > 0 && !answers.empty()) {
      scaleAlong(hop[c], 1 - from, 1 - to);
      addAlong(hop[c], input, from * floor, to * floor);
      addAlong(hop[c], answers.subspan(c * hop_, hop_), from * (1 - floor), to * (1 - floor));
    }
    channels_[c].noLouder.process(hop[c], input);
    inputEnergy += channels_[c].noLouder.inputEnergy();
    outputEnergy += channels_[c].noLouder.outputEnergy();
  }
  limit_.update(inputEnergy, outputEnergy);
  inputEnergy_ += kMeterPerHop * (inputEnergy - inputEnergy_);
  outputEnergy_ += kMeterPerHop * (outputEnergy + kQuietest - outputEnergy_);
}

}  // namespace earshot
