// What a participant's controls do to a fitting. Every setting is in decibels from the start, and
// neither paper gives its filters, so the shapes are our own.
#pragma once

#include "aid/fitting.h"

namespace earshot {

/// After Boothroyd and Mackersie (2017): the overall level, and a shelf on each side of 1 kHz that
/// is complete two octaves away.
struct Goldilocks {
  double loudnessDb = 0, fullnessDb = 0, crispnessDb = 0;

  double changeDb(double hz) const;
  EarFitting operator()(const EarFitting& start) const;
};

/// After Sabin et al. (2020). Loudness moves along the fittings of the standard audiograms, from
/// no loss to N7, so that shape and compression change with the gain; it is the change in the mean
/// gain from 500 to 4000 Hz. Tilt adds itself at 4 kHz and takes itself away at 250 Hz.
struct Wheels {
  double loudnessDb = 0, tiltDb = 0;

  EarFitting operator()(const EarFitting& start) const;
};

/// Replaces the gains for soft, medium and loud speech by `change(hz, db)`.
template <typename Change>
void changeGains(EarFitting& fitting, Change change) {
  const auto each = [&](std::vector<double>& gainsDb) {
    for (std::size_t i = 0; i < gainsDb.size(); ++i)
      gainsDb[i] = change(fitting.frequenciesHz[i], gainsDb[i]);
  };
  each(fitting.gainsDb);
  if (!fitting.compression) return;
  each(fitting.compression->softGainsDb);
  each(fitting.compression->loudGainsDb);
}

}  // namespace earshot
