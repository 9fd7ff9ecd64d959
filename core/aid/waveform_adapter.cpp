#include "aid/waveform_adapter.h"

#include <algorithm>

#include "listener/level.h"

namespace earshot {
namespace {

/// 0.75 ms of look-ahead each way, at 16 kHz.
constexpr Resampler::Params kShort{.zeroCrossings = 12, .kaiserBeta = 8};
constexpr double kFollowSeconds = 0.004;

Signal takeFirst(Signal& queue, size_t count) {
  Signal first = excerpt(queue, 0, count);
  queue.erase(queue.begin(), queue.begin() + std::ssize(first));
  return first;
}

}  // namespace

float WaveformAdapter::TopPower::add(float x, float step) {
  const float top = x - 2 * last + beforeLast;
  beforeLast = last;
  last = x;
  return power += step * (top * top + 1e-20F - power);
}

WaveformAdapter::WaveformAdapter(size_t rateHz, const Network& network)
    : hop_(network.hop),
      toSkip_(network.delay),
      carriesHighBand_(rateHz > network.rateHz),
      step_(static_cast<float>(1 / (kFollowSeconds * static_cast<double>(network.rateHz)))),
      down_({rateHz, network.rateHz, kShort}),
      up_({network.rateHz, rateHz, kShort}),
      lowUp_(up_),
      gainUp_(up_) {}

Signal WaveformAdapter::toNetwork(ConstSamples x) {
  const Signal low = down_(x);
  unsent_.append_range(low);
  if (carriesHighBand_) {
    sent_.append_range(low);
    around_.append_range(x);
  }
  return takeFirst(unsent_, unsent_.size() / hop_ * hop_);
}

Signal WaveformAdapter::fromNetwork(ConstSamples y) {
  const size_t skipped = std::min(toSkip_, y.size());
  toSkip_ -= skipped;
  Signal answer = excerpt(y, static_cast<std::ptrdiff_t>(skipped), y.size() - skipped);
  sanitise(answer, kMaxPascals);
  Signal result = up_(answer);
  if (!carriesHighBand_) return result;

  const Signal asked = takeFirst(sent_, answer.size());
  Signal gains(answer.size());
  std::ranges::transform(asked, answer, gains.begin(), [this](float in, float out) {
    return std::sqrt(std::min(after_.add(out, step_) / before_.add(in, step_), 1.0F));
  });
  gains = gainUp_(gains);
  const Signal low = lowUp_(asked), whole = takeFirst(around_, result.size());
  for (size_t i = 0; i < result.size(); ++i) result[i] += gains[i] * (whole[i] - low[i]);
  return result;
}

}  // namespace earshot
