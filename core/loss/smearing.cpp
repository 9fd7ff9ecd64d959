#include "loss/smearing.h"

#include <algorithm>

#include "dsp/window.h"

namespace earshot {
namespace {

/// The model's window without its oldest quarter, which carries little of the sound but costs a
/// block of delay. With the analysis window it still overlaps to one.
Signal synthesisWindow(const Timing& timing) {
  const size_t hop = timing.blockFrames;
  const Signal whole = quarterHopWindow(hop), rise = hann(2 * hop, 0.5);
  const ConstSamples analysis = ConstSamples(whole).last(timing.smearingDelayFrames() + hop);
  Signal window(analysis.begin(), analysis.end()), overlap(hop);
  for (size_t i = 0; i < hop; ++i) window[i] *= std::sqrt(rise[i]);
  for (size_t i = 0; i < window.size(); ++i) overlap[i % hop] += window[i] * analysis[i];
  for (size_t i = 0; i < window.size(); ++i) window[i] /= overlap[i % hop];
  return window;
}

}  // namespace

Smearing::Smearing(const Timing& timing)
    : analysis_(quarterHopWindow(timing.blockFrames), timing.smearingFftSize),
      synthesis_(synthesisWindow(timing), 4 * timing.blockFrames, timing.smearingFftSize),
      spectrum_(timing.smearingFftSize),
      power_(SmearingMatrix::kWorkSize),
      smeared_(spectrum_.size()) {}

void Smearing::process(Samples block, const SmearingMatrix& matrix) noexcept {
  analysis_.push(block);
  analysis_.analyse(spectrum_);
  const size_t bins = matrix.bins();
  for (size_t k = 0; k < bins; k += kLanes) store(&power_[k], spectrum_.power(k));
  matrix.apply(power_, smeared_);

  for (size_t k = 0; k < bins; k += kLanes) {
    const Vec smeared = load(&smeared_[k]);
    const Vec gain = sqrt(abs(smeared) / (load(&power_[k]) + 1e-24F));
    const Vec re = gain * load(&spectrum_.re[k]);
    const Vec im = gain * load(&spectrum_.im[k]);
    // The matrix has negative entries. The model takes a complex root: a quarter turn.
    store(&spectrum_.re[k], smeared < 0.0F ? -im : re);
    store(&spectrum_.im[k], smeared < 0.0F ? re : im);
  }
  spectrum_.im[0] = 0;
  std::ranges::fill(Samples(spectrum_.re).subspan(bins), 0.0F);
  std::ranges::fill(Samples(spectrum_.im).subspan(bins), 0.0F);
  synthesis_.add(spectrum_, block);
}

void Smearing::reset() noexcept {
  analysis_.reset();
  synthesis_.reset();
}

}  // namespace earshot
