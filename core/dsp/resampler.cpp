#include "dsp/resampler.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "dsp/window.h"

namespace earshot {

Resampler::Resampler(size_t fromHz, size_t toHz, Params params)
    : up_(toHz / std::gcd(fromHz, toHz)),
      down_(fromHz / std::gcd(fromHz, toHz)),
      wholeStep_(down_ / up_),
      phaseStep_(down_ % up_) {
  const double cutoff = std::min(1.0, static_cast<double>(toHz) / static_cast<double>(fromHz));
  const double halfWidth = params.zeroCrossings / cutoff;
  reach_ = static_cast<size_t>(halfWidth);
  taps_ = roundUp(2 * reach_ + 2, 2 * kLanes);
  if (up_ == down_) return;

  phases_.resize(up_ * taps_);
  for (size_t phase = 0; phase < up_; ++phase) {
    const double centre =
        static_cast<double>(reach_) + static_cast<double>(phase) / static_cast<double>(up_);
    for (size_t tap = 0; tap < taps_; ++tap) {
      const double distance = std::abs(static_cast<double>(tap) - centre);
      if (distance > halfWidth) continue;
      const double sinc =
          distance == 0 ? cutoff : std::sin(kPi * cutoff * distance) / (kPi * distance);
      phases_[phase * taps_ + tap] =
          static_cast<float>(sinc * kaiser(distance / halfWidth, params.kaiserBeta));
    }
  }
}

inline float Resampler::next(ConstSamples padded, Position& position) const noexcept {
  const float sample = dot(&padded[position.start], &phases_[position.phase * taps_], taps_);
  position.start += wholeStep_;
  position.phase += phaseStep_;
  if (position.phase >= up_) {
    position.phase -= up_;
    ++position.start;
  }
  return sample;
}

Signal Resampler::operator()(ConstSamples x) const {
  Signal y;
  (*this)(x.size(), readerOf(x), y);
  return y;
}

void Resampler::operator()(size_t frames, const Reader& read, Signal& y) const {
  constexpr size_t kPiece = 16384;
  y.resize(static_cast<size_t>((std::uint64_t{frames} * up_ + down_ - 1) / down_));
  if (up_ == down_) {
    for (size_t start = 0; start < frames; start += kPiece)
      read(Samples(y).subspan(start, std::min(kPiece, frames - start)));
    return;
  }
  Signal piece(kPiece + taps_);
  read(Samples(piece).subspan(reach_));
  Position position;
  for (float& sample : y) {
    if (position.start > kPiece) {
      const auto used = static_cast<std::ptrdiff_t>(std::exchange(position.start, 0));
      read({std::shift_left(piece.begin(), piece.end(), used), piece.end()});
    }
    sample = next(piece, position);
  }
}

Resampler::Stream::Stream(Resampler resampler)
    : resampler_(std::move(resampler)), waiting_(resampler_.reach_) {}

Signal Resampler::Stream::operator()(ConstSamples piece) {
  if (resampler_.up_ == resampler_.down_) return {piece.begin(), piece.end()};
  waiting_.insert(waiting_.end(), piece.begin(), piece.end());
  Signal y;
  while (position_.start + resampler_.taps_ <= waiting_.size())
    y.push_back(resampler_.next(waiting_, position_));
  const auto used = static_cast<std::ptrdiff_t>(std::exchange(position_.start, 0));
  waiting_.erase(waiting_.begin(), waiting_.begin() + used);
  return y;
}

}  // namespace earshot
