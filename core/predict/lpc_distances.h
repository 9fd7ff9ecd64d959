// Distances between the linear-prediction models of two sounds' frames, of order 16, or 10 for
// narrowband speech (Quackenbush, Barnwell and Clements 1988; Hansen and Pellom 1998; Loizou 2013).
#pragma once

#include <optional>

#include "dsp/signal.h"

namespace earshot {

/// The log-likelihood ratio: how much worse the processed frame's predictor fits the reference than
/// its own does. Each frame counts up to 2.
std::optional<double> llr(ConstSamples reference, ConstSamples processed, double rateHz);

/// The Itakura-Saito distance, which also compares the models' gains. Each frame counts up to 100.
std::optional<double> isd(ConstSamples reference, ConstSamples processed, double rateHz);

/// The RMS difference of the log area ratios, in nepers.
std::optional<double> lar(ConstSamples reference, ConstSamples processed, double rateHz);

}  // namespace earshot
