// Listeners and fittings by name, and whole sounds through the file renderer.
#pragma once

#include <string_view>

#include "engine/renderer.h"

namespace earshot {

Audiogram flatLoss(double dbHl);
Audiogram audiogramOf(std::span<const double> frequenciesHz, std::span<const double> levelsDbHl);
const Listener& preset(std::string_view name);
Fitting prescribed(std::string_view rule, const Listener& listener);

/// One ear, with the delay removed.
Signal rendered(ConstSamples x, double rateHz, const PathDesign& design,
                Denoiser denoiser = Denoiser::kNone);
Signal throughLoss(ConstSamples x, double rateHz, const Audiogram& audiogram);
Signal throughAid(ConstSamples x, double rateHz, const EarFitting& fitting,
                  const Lowering& lowering = {});

/// Stands in for either kind of network: answers every waiting frame with one gain.
void answer(NoiseReducer& reducer, float gain);

}  // namespace earshot
