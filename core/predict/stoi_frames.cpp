#include "predict/stoi_frames.h"

#include <algorithm>

#include "dsp/window.h"
#include "predict/stoi.h"

namespace earshot {
namespace {

constexpr size_t kFrame = 256, kHop = 128, kFftSize = 512;
constexpr double kDynamicRangeDb = 40;

}  // namespace

std::array<size_t, kStoiBands + 1> stoiBandEdges() {
  std::array<size_t, kStoiBands + 1> edges{};
  for (size_t band = 0; band < edges.size(); ++band) {
    edges[band] =
        framesIn(stoiBandHz(static_cast<double>(band) - 0.5), double{kFftSize} / kStoiRateHz);
  }
  return edges;
}

std::vector<size_t> framesWithSpeech(ConstSamples x) {
  const Signal window = hann(kFrame, 1);
  Signal energies(x.size() > kFrame ? ceilDiv(x.size() - kFrame, kHop) : 0);
  Signal frame(kFrame);
  for (size_t i = 0; i < energies.size(); ++i) {
    std::ranges::transform(x.subspan(i * kHop, kFrame), window, frame.begin(), std::multiplies{});
    energies[i] = dot(frame.data(), frame.data(), kFrame);
  }
  const double threshold = peak(energies) * dbToGain(-2 * kDynamicRangeDb);
  std::vector<size_t> starts;
  for (size_t i = 0; i < energies.size(); ++i) {
    if (energies[i] > threshold) starts.push_back(i * kHop);
  }
  return starts;
}

JoinedFrames::JoinedFrames(ConstSamples x, std::span<const size_t> starts, float gain)
    : x_(x),
      starts_(starts),
      window_(hann(kFrame, 1)),
      hop_(kHop),
      analysis_(window_, kFftSize),
      spectrum_(kFftSize) {
  scale(window_, gain);
  pushHop();
}

void JoinedFrames::pushHop() noexcept {
  const float* earlier = &x_[starts_[index_ == 0 ? 0 : index_ - 1] + kHop];
  const float* later = &x_[starts_[index_]];
  const float overlap = index_++ == 0 ? 0 : 1;
  for (size_t t = 0; t < kHop; t += kLanes) {
    store(&hop_[t], load(&window_[t]) * load(later + t) +
                        overlap * load(&window_[kHop + t]) * load(earlier + t));
  }
  analysis_.push(hop_);
}

const Spectrum& JoinedFrames::next() noexcept {
  pushHop();
  analysis_.analyse(spectrum_);
  return spectrum_;
}

}  // namespace earshot
