// How much louder a fitting makes speech: its gains, weighted by the long-term spectrum of speech.
#pragma once

#include "aid/bands.h"
#include "aid/fitting.h"
#include "dsp/signal.h"

namespace earshot {

using BandGains = std::array<double, kAidBands>;

/// For speech at `kMediumDbSpl`.
inline BandGains bandGainsOf(const EarFitting& fitting) {
  BandGains gainsDb{};
  for (size_t band = 0; band < kAidBands; ++band)
    gainsDb[band] = fitting.at(fitting.gainsDb, kAidBandHz[band]);
  return gainsDb;
}

inline double speechGainDb(const BandGains& gainsDb) {
  static const BandGains kPower = [] {
    BandGains power{};
    for (size_t band = 0; band < kAidBands; ++band)
      power[band] = dbToGain(2 * speechBandDbSpl(band));
    return power;
  }();
  double aided = 0, unaided = 0;
  for (size_t band = 0; band < kAidBands; ++band) {
    aided += kPower[band] * dbToGain(2 * gainsDb[band]);
    unaided += kPower[band];
  }
  return gainToDb(aided / unaided) / 2;
}

}  // namespace earshot
