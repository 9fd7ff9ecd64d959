#include "engine/simulated_recording.h"

#include "dsp/resampler.h"
#include "engine/renderer.h"

namespace earshot {
namespace {

constexpr size_t kLowestRateHz = 16000, kHighestRateHz = 96000;
/// 16 MB an ear.
constexpr size_t kMostKeptFrames = 4'000'000;

/// Makes each ear's signal when it is first opened, and keeps it.
template <typename Make>
Recording kept(size_t rateHz, size_t frames, const Make& make) {
  return {rateHz, kEars, frames, [make, ears = std::make_shared<Channels>(kEars)](size_t ear) {
            Signal& x = (*ears)[ear];
            if (x.empty()) x = make(ear);
            return readerOf(x);
          }};
}

Recording atSimulatorRate(const Recording& sound) {
  if (sound.rateHz >= kLowestRateHz && sound.rateHz <= kHighestRateHz) return sound;
  // No measure listens above 16 kHz.
  const size_t rateHz = sound.rateHz < kLowestRateHz ? kLowestRateHz : 48000;
  const auto frames = static_cast<size_t>(std::uint64_t{sound.frames} * rateHz / sound.rateHz);
  return kept(rateHz, frames, [sound, rateHz](size_t ear) {
    Signal x;
    Resampler(sound.rateHz, rateHz, {})(sound.frames, sound.open(ear), x);
    return x;
  });
}

Reader throughSimulator(const Recording& sound, size_t ear, const Audiogram& audiogram) {
  const auto rateHz = static_cast<double>(sound.rateHz);
  const auto renderer =
      std::make_shared<Renderer>(Renderer::Params{rateHz, 1, Denoiser::kNone, 0, 1, false},
                                 PathDesign::of(rateHz, Listener{audiogram, audiogram}, {}));
  const auto run = [renderer, input = sound.open(ear)](Samples out) {
    Signal& buffer = renderer->buffers().front();
    for (size_t start = 0; start < out.size(); start += buffer.size()) {
      const Samples piece = Samples(buffer).first(std::min(buffer.size(), out.size() - start));
      input(piece);
      renderer->process(piece.size());
      std::ranges::copy(piece, &out[start]);
    }
  };
  Signal delay(renderer->delayFrames());
  run(delay);
  return [run, left = sound.frames](Samples out) mutable {
    const size_t count = std::min(left, out.size());
    run(out.first(count));
    std::ranges::fill(out.subspan(count), 0.0F);
    left -= count;
  };
}

}  // namespace

Recording simulatedRecording(const Recording& sound, const Listener& listener) {
  const Recording input = atSimulatorRate(sound);
  const auto open = [input, listener](size_t ear) {
    return throughSimulator(input, ear, listener.ear(ear));
  };
  if (input.frames > kMostKeptFrames) return {input.rateHz, kEars, input.frames, open};
  return kept(input.rateHz, input.frames, [open, frames = input.frames](size_t ear) {
    Signal x(frames);
    open(ear)(x);
    return x;
  });
}

}  // namespace earshot
