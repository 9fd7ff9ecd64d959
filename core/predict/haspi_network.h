// The ten small networks whose mean turns HASPI's correlations into the index. Kates and
// Arehart (2021) fitted them to listeners' sentence scores; the weights are theirs.
#pragma once

#include <array>

namespace earshot {

inline constexpr std::size_t kModulationBands = 10;

/// In each band of modulation, the cepstra's mean correlation.
using HaspiCorrelations = std::array<double, kModulationBands>;

double haspiNetwork(const HaspiCorrelations& correlations);

}  // namespace earshot
