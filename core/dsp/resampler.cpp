#include "dsp/resampler.h"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

#include "dsp/window.h"

namespace earshot {
namespace {

/// To the last bit, `dot` of `taps` with four runs of `x`, `stride` apart. `n` is a multiple of 8.
Vec fourDots(const float* x, size_t stride, const float* taps, size_t n) {
  std::array<Vec, kLanes> even{}, odd{};
  for (const float* end = taps + n; taps != end; taps += 2 * kLanes, x += 2 * kLanes) {
    const Vec first = load(taps), second = load(taps + kLanes);
#pragma GCC unroll 4
    for (size_t run = 0; run < kLanes; ++run) {
      even[run] += load(x + run * stride) * first;
      odd[run] += load(x + run * stride + kLanes) * second;
    }
  }
  const auto t =
      transposed({even[0] + odd[0], even[1] + odd[1], even[2] + odd[2], even[3] + odd[3]});
  return (t[0] + t[2]) + (t[1] + t[3]);
}

}  // namespace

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

Resampler Resampler::latest(size_t fromHz, size_t toHz, Params params) {
  thread_local std::tuple<size_t, size_t, Params> key{1, 1, {}};
  thread_local Resampler kept(1, 1, {});
  if (const std::tuple wanted{fromHz, toHz, params}; std::exchange(key, wanted) != wanted)
    kept = Resampler(fromHz, toHz, params);
  return kept;
}

inline void Resampler::advance(Position& position) const noexcept {
  position.start += wholeStep_;
  position.phase += phaseStep_;
  if (position.phase >= up_) {
    position.phase -= up_;
    ++position.start;
  }
}

size_t Resampler::fill(ConstSamples padded, Position& position, Samples y) const noexcept {
  const size_t up = up_, down = down_, taps = taps_;
  Position at = position;
  size_t done = 0;
  // The phases repeat every `up` outputs, so four such turns can share each load of the taps.
  while (done + kLanes * up <= y.size() && at.start + kLanes * down + taps <= padded.size()) {
    for (const size_t end = done + up; done < end; ++done, advance(at)) {
      const Vec four = fourDots(&padded[at.start], down, &phases_[at.phase * taps], taps);
      for (size_t turn = 0; turn < kLanes; ++turn) y[done + turn * up] = four[turn];
    }
    done += (kLanes - 1) * up;
    at.start += (kLanes - 1) * down;
  }
  for (; done < y.size() && at.start + taps <= padded.size(); ++done, advance(at))
    y[done] = dot(&padded[at.start], &phases_[at.phase * taps], taps);
  position = at;
  return done;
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
  for (Samples rest = y; !(rest = rest.subspan(fill(piece, position, rest))).empty();) {
    const auto used = static_cast<std::ptrdiff_t>(std::exchange(position.start, 0));
    read({std::shift_left(piece.begin(), piece.end(), used), piece.end()});
  }
}

Resampler::Stream::Stream(Resampler resampler)
    : resampler_(std::move(resampler)), waiting_(resampler_.reach_) {}

Signal Resampler::Stream::operator()(ConstSamples piece) {
  if (resampler_.up_ == resampler_.down_) return {piece.begin(), piece.end()};
  waiting_.append_range(piece);
  Signal y(static_cast<size_t>(std::uint64_t{waiting_.size()} * resampler_.up_ / resampler_.down_) +
           1);
  y.resize(resampler_.fill(waiting_, position_, y));
  const auto used = static_cast<std::ptrdiff_t>(std::exchange(position_.start, 0));
  waiting_.erase(waiting_.begin(), waiting_.begin() + used);
  return y;
}

}  // namespace earshot
