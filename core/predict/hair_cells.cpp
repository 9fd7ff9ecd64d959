#include "predict/hair_cells.h"

#include "dsp/interpolate.h"

namespace earshot {
namespace {

constexpr double kNormalKneeDbSpl = 30;

double position(std::size_t band) { return static_cast<double>(band) / (kEarBands - 1); }

}  // namespace

double earBandCentreHz(std::size_t band) {
  constexpr double kOffsetHz = 1 / 0.00437;
  return (80 + kOffsetHz) * std::pow((8000 + kOffsetHz) / (80 + kOffsetHz), position(band)) -
         kOffsetHz;
}

HairCells hairCells(std::size_t band, double lossDb) {
  lossDb = std::max(lossDb, 0.0);
  const double normalRatio = std::lerp(1.25, 3.5, position(band));
  const double rangeDb = kUpperKneeDbSpl - kNormalKneeDbSpl;
  // The outer hair cells take four fifths of the loss, until they have no gain left to lose.
  const double outerDb = std::min(0.8 * lossDb, rangeDb * (1 - 1 / normalRatio));
  return {.outerLossDb = outerDb,
          .innerLossDb = lossDb - outerDb,
          .bandwidth = broadening(outerDb),
          .lowerKneeDbSpl = kNormalKneeDbSpl + outerDb,
          .compressionRatio = (rangeDb - outerDb) / (rangeDb / normalRatio)};
}

HairCells hairCells(std::size_t band, const Audiogram& audiogram) {
  // The model knows only these frequencies, and interpolates between them in hertz.
  constexpr std::array<double, 6> kHz{250, 500, 1000, 2000, 4000, 6000};
  std::array<double, kHz.size()> lossDb{};
  std::ranges::transform(kHz, lossDb.begin(), [&](double hz) { return audiogram.at(hz); });
  return hairCells(band, interpolate(kHz, lossDb, earBandCentreHz(band)));
}

double broadening(double outerLossDb) {
  return 1 + outerLossDb / 50 + 2 * std::pow(outerLossDb / 50, 6);
}

double mooreOuterLossDb(const Audiogram& audiogram, double hz) {
  return std::clamp(0.8 * (audiogram.at(hz) - audiogram.gapAt(hz)), 0.0, hz > 2000 ? 65.0 : 55.0);
}

}  // namespace earshot
