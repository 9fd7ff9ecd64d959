// From recordings to scores: resampling, alignment and the choice of sound for each measure.
// Only one ear's sounds are in memory at a time, and only at the measure's own rate.
#pragma once

#include <optional>

#include "predict/measures.h"

namespace earshot {

/// In pascals.
struct Comparison {
  /// Not opened for measures that need none.
  Recording reference;
  Recording processed;
  /// `processed` after the simulator, for a listener with a loss. It is scored instead, but the
  /// delay is still found from `processed`, which resembles the reference more.
  std::optional<Recording> simulated;
};

/// The left ear's values and the right's; or one entry, where they would be alike or the measure
/// joins them.
using EarValues = std::vector<Values>;

/// Scores the stretch that the two sounds share, by each measure in turn. An ear has no values
/// when that stretch holds too little of the reference.
std::vector<EarValues> score(std::span<const Measure* const> wanted, const Comparison& sounds,
                             const Listener& listener);

}  // namespace earshot
