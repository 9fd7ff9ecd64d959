#include "aid/network_link.h"

#include <algorithm>

#include "listener/level.h"

namespace earshot {

NetworkLink::NetworkLink(size_t frameSize, size_t answerSize)
    : frameSize_(frameSize),
      answerSize_(answerSize),
      frames_(kRing * frameSize),
      answers_(kRing * answerSize),
      transfer_(kMaxFrames * std::max(frameSize, answerSize)) {}

ConstSamples NetworkLink::answer(size_t number) noexcept {
  return answered_[number % kRing] == number ? slot(answers_, number, answerSize_) : Samples();
}

void NetworkLink::forget() noexcept {
  std::ranges::fill(frames_, 0.0F);
  taken_ = offered_ += kRing;
}

size_t NetworkLink::take() noexcept {
  const size_t first = offered_ - waitingFrames();
  for (size_t number = first; number < offered_; ++number)
    std::ranges::copy(frame(number), &transfer_[(number - first) * frameSize_]);
  taken_ = offered_;
  return first;
}

void NetworkLink::deliver(size_t first, size_t frames) noexcept {
  for (size_t i = 0; i < std::min(frames, kMaxFrames); ++i) {
    const Samples answer = slot(answers_, first + i, answerSize_);
    std::copy_n(&transfer_[i * answerSize_], answerSize_, answer.begin());
    sanitise(answer, kMaxPascals);
    answered_[(first + i) % kRing] = first + i;
  }
}

}  // namespace earshot
