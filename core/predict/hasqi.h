// Kates and Arehart's two indices of 2014, which compare the same things in 16 ms segments: the
// spectrum's shape through time, and the fine structure.
#pragma once

#include <optional>

#include "predict/ear_model.h"

namespace earshot {

// Both take what `haspi` takes.

/// The Hearing-Aid Speech Quality Index, version 2, from 0 to 1; then its two factors, for linear
/// and for nonlinear distortion. The reference is given NAL-R's gain and this listener's ear.
std::array<double, 3> hasqi(ConstSamples reference, ConstSamples processed,
                            const Audiogram& audiogram);

/// The first version of HASPI, from 0 to 1. There is no result when a normal ear hears under a
/// quarter of a second of the reference.
std::optional<double> haspiVersion1(ConstSamples reference, ConstSamples processed,
                                    const Audiogram& audiogram);

}  // namespace earshot
