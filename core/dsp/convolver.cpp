#include "dsp/convolver.h"

#include <algorithm>
#include <bit>

namespace earshot {

Convolver::Convolver(size_t blockFrames, size_t maxTaps)
    : blockFrames_(blockFrames),
      fft_(RealFft::sizeAtLeast(2 * blockFrames)),
      partitionCount_(ceilDiv(maxTaps, blockFrames)),
      spectrum_(fft_.size()),
      partitions_(spectrum_.size() / kLanes * partitionCount_),
      inputs_(partitions_),
      history_(fft_.size()),
      frame_(fft_.size()) {}

void Convolver::keep(std::vector<ComplexVec>& runs, size_t place) const noexcept {
  const float *re = spectrum_.re.data(), *im = spectrum_.im.data();
  ComplexVec* to = runs.data();
  for (size_t k = 0, n = spectrum_.size(); k < n; k += kLanes, place += partitionCount_)
    to[place] = {load(re + k), load(im + k)};
}

void Convolver::restart(ConstSamples taps) noexcept {
  for (size_t partition = 0; partition < partitionCount_; ++partition) {
    const ConstSamples part = taps.first(std::min(blockFrames_, taps.size()));
    taps = taps.subspan(part.size());
    std::fill(std::ranges::copy(part, frame_.begin()).out, frame_.end(), 0.0F);
    fft_.forward(frame_, spectrum_);
    keep(partitions_, partition);
  }
  std::ranges::fill(inputs_, ComplexVec{});
  std::ranges::fill(history_, 0.0F);
}

void Convolver::process(Samples block) noexcept {
  std::ranges::copy(block, std::shift_left(history_.begin(), history_.end(), std::ssize(block)));
  const size_t count = partitionCount_, newest = (newest_ == 0 ? count : newest_) - 1;
  newest_ = newest;
  fft_.forward(history_, spectrum_);
  keep(inputs_, newest);
  const ComplexVec *partition = partitions_.data(), *ring = inputs_.data();
  float *re = spectrum_.re.data(), *im = spectrum_.im.data();
  for (size_t k = 0, n = spectrum_.size(); k < n; k += kLanes, ring += count) {
    ComplexVec total{};
    for (size_t i = newest; i < count; ++i) total = total + *partition++ * ring[i];
    for (size_t i = 0; i < newest; ++i) total = total + *partition++ * ring[i];
    store(re + k, total.re);
    store(im + k, total.im);
  }
  fft_.inverse(spectrum_, frame_);
  std::ranges::copy(Samples(frame_).last(blockFrames_), block.begin());
}

Signal convolve(ConstSamples x, ConstSamples taps) {
  const size_t blockFrames = std::clamp<size_t>(std::bit_ceil(taps.size()), 512, 8192);
  const size_t frames = x.size() + taps.size() - 1;
  Signal y = excerpt(x, 0, roundUp(frames, blockFrames));
  Convolver convolver(blockFrames, taps.size());
  convolver.restart(taps);
  for (size_t start = 0; start < frames; start += blockFrames)
    convolver.process(Samples(y).subspan(start, blockFrames));
  y.resize(frames);
  return y;
}

}  // namespace earshot
