#include "trial/stimuli.h"

#include <algorithm>

#include "dsp/biquad.h"
#include "dsp/fft.h"
#include "dsp/random.h"
#include "listener/level.h"

namespace earshot {
namespace {

constexpr double kHugginsSeconds = 1, kHugginsEdgeSeconds = 0.1;
constexpr double kPitchHz = 600, kPitchWidth = 0.06;
/// So that the noise is as strong near the pitch whatever the device's rate.
constexpr double kHighestHz = 16000;

constexpr double kFrameSeconds = 0.01, kSilenceDb = -40;
constexpr double kLeastNoiseSeconds = 8;

constexpr double kAnchorHz = 2000, kSettleSeconds = 0.05;
constexpr size_t kAnchorOrder = 10;
constexpr float kClipShare = 0.25F;

void toOnePascal(Signal& x) {
  const double power = energy(x) / static_cast<double>(std::max<size_t>(x.size(), 1));
  scale(x, power > 0 ? 1 / std::sqrt(power) : 0);
}

void roundEdges(Signal& x, size_t frames) {
  frames = std::min(frames, x.size() / 2);
  for (size_t i = 0; i < frames; ++i) {
    const auto gain = static_cast<float>(
        (1 - std::cos(kPi * static_cast<double>(i) / static_cast<double>(frames))) / 2);
    x[i] *= gain;
    x[x.size() - 1 - i] *= gain;
  }
}

/// Noise of the transform's length with `amplitude(bin)`, whose phases depend only on the seed.
template <typename Amplitude>
Signal withRandomPhases(RealFft& fft, std::uint32_t seed, Amplitude amplitude) {
  Random random(seed);
  Spectrum spectrum(fft.size());
  for (size_t bin = 1; bin < fft.size() / 2; ++bin) {
    const double phase = kPi * random(), size = amplitude(bin);
    spectrum.re[bin] = static_cast<float>(size * std::cos(phase));
    spectrum.im[bin] = static_cast<float>(size * std::sin(phase));
  }
  Signal x(fft.size());
  fft.inverse(spectrum, x);
  toOnePascal(x);
  return x;
}

}  // namespace

Channels hugginsNoise(double rateHz, bool withPitch, std::uint32_t seed) {
  const size_t frames = framesIn(kHugginsSeconds, rateHz);
  RealFft& fft = RealFft::shared(RealFft::sizeAtLeast(frames));
  Channels ears;
  for (const bool inverted : {false, withPitch}) {
    ears.push_back(withRandomPhases(fft, seed, [&](size_t bin) {
      const double hz = rateHz * static_cast<double>(bin) / static_cast<double>(fft.size());
      if (hz > kHighestHz) return 0.0;
      return inverted && std::abs(hz / kPitchHz - 1) <= kPitchWidth ? -1.0 : 1.0;
    }));
    ears.back().resize(frames);
    roundEdges(ears.back(), framesIn(kHugginsEdgeSeconds, rateHz));
  }
  return ears;
}

Signal utterance(Signal recording, double rateHz) {
  sanitise(recording, kMaxPascals);
  removeMean(recording);
  const size_t frame = framesIn(kFrameSeconds, rateHz);
  std::vector<double> energies;
  for (size_t start = 0; start + frame <= recording.size(); start += frame)
    energies.push_back(energy(ConstSamples(recording).subspan(start, frame)));
  const double most = energies.empty() ? 0 : std::ranges::max(energies);
  if (most == 0) return {};

  const auto sounds = [&](double e) { return e >= most * dbToGain(2 * kSilenceDb); };
  // A frame is kept on each side, for the rounding of the edges.
  const auto first = std::ranges::find_if(energies, sounds) - energies.begin() - 1;
  const auto end = energies.rend() - std::find_if(energies.rbegin(), energies.rend(), sounds) + 1;
  Signal x = excerpt(recording, first * static_cast<std::ptrdiff_t>(frame),
                     static_cast<size_t>(end - first) * frame);
  roundEdges(x, frame);
  toOnePascal(x);
  return x;
}

Signal noiseLike(ConstSamples speech, double rateHz) {
  RealFft fft(RealFft::sizeAtLeast(std::max(speech.size(), framesIn(kLeastNoiseSeconds, rateHz))));
  Spectrum spectrum(fft.size());
  fft.forward(excerpt(speech, 0, fft.size()), spectrum);
  return withRandomPhases(
      fft, 1, [&](size_t bin) { return std::hypot(spectrum.re[bin], spectrum.im[bin]); });
}

Signal lowPassAnchor(ConstSamples loop, double rateHz) {
  Signal x(loop.begin(), loop.end());
  const size_t settle = std::min(x.size(), framesIn(kSettleSeconds, rateHz));
  for (size_t section = 0; section < kAnchorOrder / 2; ++section) {
    const double damping = 2 * std::cos(kPi * (static_cast<double>(section) + 0.5) / kAnchorOrder);
    Biquad filter(BiquadDesign::fromAnalogue({0, 0, 1}, {1, damping, 1}, kAnchorHz, rateHz));
    // It hears the loop's end first, so that there is no seam.
    for (const float sample : Samples(x).last(settle)) filter(splat(sample));
    for (float& sample : x) {
      sample = filter(splat(sample))[0];
      filter.flush();
    }
  }
  return x;
}

Signal clippedAnchor(Signal loop) {
  sanitise(loop, kClipShare * peak(loop));
  return loop;
}

}  // namespace earshot
