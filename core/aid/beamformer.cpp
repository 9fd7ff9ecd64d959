#include "aid/beamformer.h"

#include <algorithm>

namespace earshot {
namespace {

constexpr double kMemorySeconds = 0.8;
/// Added to the rest's diagonal, as a share of its trace. Without it the beamformer would cancel
/// a talker who is a few degrees off, or whose ears' microphones differ a little.
constexpr float kLoading = 0.01F;
constexpr float kTiny = 1e-12F;

}  // namespace

void Beamformer::Covariance::approach(const Covariance& goal, Vec step) noexcept {
  left = flushed(left + step * (goal.left - left));
  right = flushed(right + step * (goal.right - right));
  re = flushed(re + step * (goal.re - re));
  im = flushed(im + step * (goal.im - im));
}

Beamformer::Beamformer(size_t bins, double hopSeconds)
    : bins_(bins / kLanes), step_(static_cast<float>(hopSeconds / kMemorySeconds)) {}

void Beamformer::reset() noexcept {
  std::ranges::fill(bins_, Bins{});
  frames_ = 0;
}

void Beamformer::process(std::span<Spectrum> ears, Steering steering, ConstSamples mask,
                         float amount) noexcept {
  Spectrum &left = ears[0], &right = ears[1];
  // At first it averages all that it has heard.
  const Vec step = splat(std::max(step_, 1 / static_cast<float>(++frames_))), one = splat(1);
  const Covariance ahead{one / 2, one / 2, one / 2, {}}, everywhere{one / 2, one / 2, {}, {}};
  for (size_t k = 0; k < left.size(); k += kLanes) {
    const Vec lr = load(&left.re[k]), li = load(&left.im[k]);
    const Vec rr = load(&right.re[k]), ri = load(&right.im[k]);
    Covariance now{left.power(k), right.power(k), lr * rr + li * ri, li * rr - lr * ri};
    // Every frame counts alike, so that the target's loud moments do not swamp the rest.
    now = now.scaled(1.0F / (now.trace() + kTiny));

    auto& [target, rest] = bins_[k / kLanes];
    if (steering == Steering::kMask) {
      const Vec speech = load(&mask[k]), noise = 1.0F - speech;
      target.approach(now.scaled(speech * speech * speech * speech), step);
      rest.approach(now.scaled(noise * noise * noise * noise), step);
    } else {
      target.approach(ahead, step);
      rest.approach(steering == Steering::kFixed ? everywhere : now, step);
    }

    // The formula ignores both matrices' scales, so N's adjugate serves as its inverse.
    Covariance s = target.scaled(1.0F / (target.trace() + kTiny));
    s.approach(ahead, splat(1e-4F));
    Covariance n = rest.scaled(1.0F / (rest.trace() + kTiny));
    n.left += kLoading;
    n.right += kLoading;
    const Vec ar = n.right * lr - (n.re * rr - n.im * ri),
              ai = n.right * li - (n.re * ri + n.im * rr);
    const Vec br = n.left * rr - (n.re * lr + n.im * li),
              bi = n.left * ri - (n.re * li - n.im * lr);
    s = s.scaled(amount / (s.left * n.right + s.right * n.left - 2 * (s.re * n.re + s.im * n.im)));
    store(&left.re[k], (1 - amount) * lr + s.left * ar + s.re * br - s.im * bi);
    store(&left.im[k], (1 - amount) * li + s.left * ai + s.re * bi + s.im * br);
    store(&right.re[k], (1 - amount) * rr + s.right * br + s.re * ar + s.im * ai);
    store(&right.im[k], (1 - amount) * ri + s.right * bi + s.re * ai - s.im * ar);
  }
}

}  // namespace earshot
