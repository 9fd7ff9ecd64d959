// The exchange with a network that runs on another thread: numbered frames go out, and answers
// come back some time later or never. Nothing allocates after construction.
#pragma once

#include "dsp/signal.h"

namespace earshot {

class NetworkLink {
 public:
  /// The most frames in one request or answer.
  static constexpr size_t kMaxFrames = 64;

  NetworkLink(size_t frameSize, size_t answerSize);

  /// Where the next frame is to be written.
  Samples offer() noexcept { return slot(frames_, offered_++, frameSize_); }

  /// The number of the frame that was offered `age` frames before the newest.
  size_t numberAt(size_t age) const noexcept { return offered_ - 1 - age; }
  ConstSamples frame(size_t number) noexcept { return slot(frames_, number, frameSize_); }
  /// Empty unless that frame has been answered.
  ConstSamples answer(size_t number) noexcept;

  /// Silences the frames so far, and ignores any answers to them.
  void forget() noexcept;

  size_t waitingFrames() const noexcept { return std::min(offered_ - taken_, kMaxFrames); }
  /// Moves the waiting frames to `transfer()`, and returns the number of the first.
  size_t take() noexcept;
  /// Accepts answers that have been written to `transfer()`.
  void deliver(size_t first, size_t frames) noexcept;
  Samples transfer() noexcept { return transfer_; }

 private:
  static constexpr size_t kRing = 3 * kMaxFrames;

  static Samples slot(Signal& ring, size_t number, size_t size) noexcept {
    return Samples(ring).subspan(number % kRing * size, size);
  }

  size_t frameSize_, answerSize_;
  Signal frames_, answers_, transfer_;
  std::array<size_t, kRing> answered_{};
  /// Counted from past the ring's length, so that looking back never reaches zero.
  size_t offered_ = kRing, taken_ = kRing;
};

}  // namespace earshot
