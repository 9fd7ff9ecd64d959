// The Hearing-Aid Speech Perception Index, version 2 (Kates and Arehart 2021): how well the
// impaired ear's spectral shape follows a normal ear's, in ten bands of modulation rate.
#pragma once

#include <optional>

#include "predict/ear_model.h"
#include "predict/haspi_network.h"

namespace earshot {

/// The taps of one modulation filter: a Hann window, moved up to the band's centre. The first band
/// is a low-pass.
Signal modulationFilter(size_t band, double frameHz);

/// From 0 to 1. The signals are aligned, of one length, in pascals, at `kEarRateHz`. The index
/// has its own impaired ear, so `processed` must not have been through the simulator. There is
/// no result when a normal ear hears under a quarter of a second of the reference.
std::optional<double> haspi(ConstSamples reference, ConstSamples processed,
                            const Audiogram& audiogram);

/// What `haspi` gives to its networks.
std::optional<HaspiCorrelations> haspiCorrelations(ConstSamples reference, ConstSamples processed,
                                                   const Audiogram& audiogram);

}  // namespace earshot
