// How a hearing loss is divided between outer and inner hair cells: by Kates's (2013) ear model in
// each of its 32 bands, and by the models that follow Moore and Glasberg.
#pragma once

#include <array>

#include "listener/audiogram.h"

namespace earshot {

inline constexpr std::size_t kEarBands = 32;
/// Above this level, in dB SPL, the cochlea no longer compresses.
inline constexpr double kUpperKneeDbSpl = 100;

struct HairCells {
  double outerLossDb, innerLossDb;
  /// The auditory filter's width for quiet sound, relative to normal.
  double bandwidth;
  double lowerKneeDbSpl, compressionRatio;
};

/// Evenly spaced in ERBs from 80 to 8000 Hz.
double earBandCentreHz(std::size_t band);

HairCells hairCells(std::size_t band, double lossDb);
HairCells hairCells(std::size_t band, const Audiogram& audiogram);

/// An auditory filter's width relative to normal.
double broadening(double outerLossDb);

/// The outer hair cells' part of the cochlea's loss (Huber, Parsa and Scollie 2014, equation 2).
double mooreOuterLossDb(const Audiogram& audiogram, double hz);

}  // namespace earshot
