#include "aid/mask_link.h"

#include <algorithm>
#include <numeric>

namespace earshot {
namespace {

/// Older gains do more harm than the Wiener filter's.
constexpr size_t kStalestHops = 10;
/// The phase is that of the ears' sum. Weighted unequally, they cannot cancel each other.
constexpr float kOtherEar = 0.7F;

}  // namespace

MaskLink::MaskLink(double windowSum)
    : scale_(static_cast<float>(1 / windowSum)), link_(2 * kBins, kBins) {}

void MaskLink::offer(std::span<const Spectrum> channels) noexcept {
  const Samples frame = link_.offer();
  const Spectrum &first = channels.front(), &last = channels.back();
  for (size_t start = 0; start < kBins; start += kLanes) {
    const size_t k = std::min(start, kBins - kLanes);
    const Vec re = load(&first.re[k]) + kOtherEar * load(&last.re[k]);
    const Vec im = load(&first.im[k]) + kOtherEar * load(&last.im[k]);
    const Vec power = 0.5F * flushed(first.power(k) + last.power(k));
    const Vec size = scale_ * sqrt(power / (re * re + im * im + 1e-20F));
    store(&frame[k], size * re);
    store(&frame[kBins + k], size * im);
  }
}

bool MaskLink::gainsFor(size_t age, Samples gains) noexcept {
  for (size_t stale = 0; stale <= kStalestHops; ++stale) {
    const ConstSamples theirs = link_.answer(link_.numberAt(age + stale));
    if (theirs.empty()) continue;
    const Samples ours = gains.first(kBins), top = ours.last(kBins / 4);
    std::ranges::transform(theirs, ours.begin(), [](float g) { return std::clamp(g, 0.0F, 1.0F); });
    // Sound above the network's band is turned down with the top quarter of that band.
    std::ranges::fill(gains.subspan(kBins), std::accumulate(top.begin(), top.end(), 0.0F) /
                                                static_cast<float>(top.size()));
    return true;
  }
  return false;
}

}  // namespace earshot
