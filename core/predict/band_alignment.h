// Lining up the ear model's bands: the processed sound with the reference, and each with the
// others.
#pragma once

#include "predict/ear_model.h"

namespace earshot {

/// Samples for each lane; negative ones advance it.
using LaneDelays = std::array<std::ptrdiff_t, kLanes>;

/// Shifts each processed band by up to 100 ms to where it best matches the reference, and then
/// delays both by `wait`. The envelopes and the fine structure find their own shifts.
void alignBands(HeardBands& bands, const LaneDelays& wait);

}  // namespace earshot
