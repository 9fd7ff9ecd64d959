// The one calibration: inside Earshot, samples are free-field sound pressure in pascals.
#pragma once

#include "dsp/interpolate.h"
#include "dsp/signal.h"

namespace earshot {

/// The level of 1 Pa RMS.
inline constexpr double kPascalDbSpl = 93.9794;
/// About 194 dB SPL, where a sound wave's troughs reach a vacuum.
inline constexpr float kMaxPascals = 1e5F;

inline double dbSplToPascals(double dbSpl) { return dbToGain(dbSpl - kPascalDbSpl); }
inline double pascalsToDbSpl(double pascals) { return gainToDb(pascals) + kPascalDbSpl; }

/// The level that 0 dB HL has in a frontal free field (ISO 389-7:2005).
inline double thresholdDbSpl(double hz) {
  static constexpr std::array<double, 11> kAtHz{125,  250,  500,  750,  1000, 1500,
                                                2000, 3000, 4000, 6000, 8000};
  static constexpr std::array<double, 11> kLevelsDb{22.1, 11.4, 4.4,  2.4, 2.4, 2.4,
                                                    -1.3, -5.8, -5.4, 4.3, 12.6};
  return interpolateOctaves(kAtHz, kLevelsDb, hz);
}

}  // namespace earshot
