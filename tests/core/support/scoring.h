// Sounds in memory through the scorer, by a measure's name.
#pragma once

#include <sstream>

#include "predict/scorer.h"
#include "support/ears.h"

namespace earshot {

/// The measure that has a value of this name, and that value's place.
inline std::pair<const Measure*, size_t> valueNamed(std::string_view name) {
  for (const Measure& measure : measures()) {
    std::istringstream names(std::string(measure.name) + " " + std::string(measure.parts));
    size_t index = 0;
    for (std::string next; names >> next; ++index) {
      if (next == name) return {&measure, index};
    }
  }
  std::abort();
}

/// `channels` must outlive it.
inline Recording recordingOf(const Channels& channels, double rateHz) {
  return {static_cast<size_t>(rateHz), channels.size(), channels.front().size(),
          [&channels](size_t ear) { return readerOf(channels[ear % channels.size()]); }};
}

/// For the first ear, without the simulator. Not a number when there is no score.
inline double scoreOfEars(std::string_view name, const Channels& reference,
                          const Channels& processed, double rateHz,
                          const Audiogram& ear = flatLoss(0)) {
  const auto [measure, index] = valueNamed(name);
  const Comparison sounds{recordingOf(reference, rateHz), recordingOf(processed, rateHz), {}};
  const Values values = score(std::array{measure}, sounds, {ear, ear}).front().front();
  return values.empty() ? NAN : values[index];
}

inline double scoreBy(std::string_view name, const Signal& reference, const Signal& processed,
                      double rateHz, const Audiogram& ear = flatLoss(0)) {
  return scoreOfEars(name, Channels{reference}, Channels{processed}, rateHz, ear);
}

}  // namespace earshot
