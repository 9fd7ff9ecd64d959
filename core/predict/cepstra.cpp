#include "predict/cepstra.h"

#include <algorithm>

namespace earshot {

Cepstra::Cepstra(size_t frames, size_t step, Signal window)
    : reference(kCepstralCoefficients),
      processed(kCepstralCoefficients),
      step_(step),
      window_(std::move(window)),
      loudness_(frames) {
  for (size_t n = 0; n < kCepstralCoefficients; ++n) {
    reference[n].resize(frames);
    processed[n].resize(frames);
  }
}

void Cepstra::add(const HeardBands& bands) {
  std::array<Vec, kCepstralCoefficients> basis{};
  for (size_t n = 0; n < kCepstralCoefficients; ++n) {
    for (size_t lane = 0; lane < kLanes; ++lane)
      basis[n][lane] = static_cast<float>(cepstralBasis(n, bands.firstBand + lane));
  }
  const Envelopes &x = bands.reference.db, &y = bands.processed.db;
  const size_t half = window_.size() / 2;
  bands.forEachFrame(step_, loudness_.size(), [&](size_t frame, size_t centre) {
    const size_t end = std::min(window_.size(), x.size() + half - centre);
    Vec a{}, b{};
    for (size_t tap = half - std::min(centre, half); tap < end; ++tap) {
      a += window_[tap] * x[centre + tap - half];
      b += window_[tap] * y[centre + tap - half];
    }
    loudness_[frame] += sum(exp2(a * (1 / kDbPerOctave))) / kEarBands;
    for (size_t n = 0; n < kCepstralCoefficients; ++n) {
      reference[n][frame] += sum(basis[n] * a);
      processed[n][frame] += sum(basis[n] * b);
    }
  });
}

size_t Cepstra::keepAudible() {
  const double threshold = dbToGain(kAudibleDb);
  for (Channels* side : {&reference, &processed}) {
    for (Signal& track : *side) {
      size_t kept = 0;
      for (size_t frame = 0; frame < loudness_.size(); ++frame) {
        if (loudness_[frame] > threshold) track[kept++] = track[frame];
      }
      track.resize(kept);
      removeMean(track);
    }
  }
  loudness_ = Signal();
  return reference.front().size();
}

}  // namespace earshot
