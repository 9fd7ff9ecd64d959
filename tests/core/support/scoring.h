// Sounds in memory through the scorer, by a measure's name.
#pragma once

#include <algorithm>

#include "predict/scorer.h"
#include "support/ears.h"

namespace earshot {

inline const Measure& measureNamed(std::string_view name) {
  return *std::ranges::find(measures(), name, &Measure::name);
}

/// `channels` must outlive it.
inline Recording recordingOf(const Channels& channels, double rateHz) {
  return {static_cast<size_t>(rateHz), channels.size(), channels.front().size(),
          [&channels](size_t ear) { return readerOf(channels[ear % channels.size()]); }};
}

/// The first ear's values. The simulator is left out.
inline Values valuesBy(std::string_view name, const Channels& reference, const Channels& processed,
                       double rateHz, const Audiogram& ear = flatLoss(0)) {
  const Comparison sounds{recordingOf(reference, rateHz), recordingOf(processed, rateHz), {}};
  return score(std::array{&measureNamed(name)}, sounds, {ear, ear}).front().front();
}

/// Not a number when there is no score.
inline double scoreBy(std::string_view name, const Signal& reference, const Signal& processed,
                      double rateHz, const Audiogram& ear = flatLoss(0)) {
  const Values values = valuesBy(name, {reference}, {processed}, rateHz, ear);
  return values.empty() ? NAN : values.front();
}

}  // namespace earshot
