#include "fit/spectral_ear.h"

#include "dsp/gammatone.h"
#include "fit/statistics.h"
#include "listener/level.h"

namespace earshot {
namespace {

/// Within a frame the envelope swings widely, and the inner hair cells' adaptation doubles the
/// swings, so a frame's mean crosses the threshold gradually: at it, the mean is 3 dB times this.
constexpr double kSoftness = 2;

/// The model measures a band's peak amplitude, 3 dB above its RMS.
Tensor envelopeDb(const Tensor& power) {
  return powerToDb(power) + (kPascalDbSpl + kDbPerOctave / 2);
}

double shiftedHz(double hz, double shift) {
  return 165.4 * (std::pow(1 + hz / 165.4, 1 + shift) - 1);
}

}  // namespace

SpectralEar::SpectralEar(const Audiogram& audiogram, Variant variant) : variant_(variant) {
  const Audiogram cochlea = audiogram.sensorineural();
  const auto filters = [&](double shift, auto bandwidth) {
    return Tensor::constant(kFitBands, kEarBands, [&](size_t from, size_t band) {
      const double hz = earBandCentreHz(from), centreHz = shiftedHz(earBandCentreHz(band), shift);
      const double toCochlea = middleEarPower(hz) * dbToGain(-2 * audiogram.gapAt(hz));
      return std::max(1e-12, toCochlea * gammatonePower(hz, centreHz,
                                                        1.019 * bandwidth(band) * erbHz(centreHz)));
    });
  };
  signalFilters_ = filters(0, [&](size_t band) { return hairCells(band, cochlea).bandwidth; });
  controlFilters_ = filters(variant == Variant::kThesis ? 0.02 : 0,
                            [](size_t band) { return hairCells(band, 100).bandwidth; });

  const auto row = [&](auto value) {
    return Tensor::constant(
        1, kEarBands, [&](size_t /*row*/, size_t band) { return value(hairCells(band, cochlea)); });
  };
  kneeDb_ = row([](const HairCells& cells) { return cells.lowerKneeDbSpl; });
  slope_ = row([](const HairCells& cells) { return 1 - 1 / cells.compressionRatio; });
  lossDb_ = row([](const HairCells& cells) { return cells.outerLossDb + cells.innerLossDb; });
}

Tensor SpectralEar::operator()(const Tensor& power) const {
  const Tensor control = matmul(power, controlFilters_);
  const Tensor controlDb = envelopeDb(control);
  Tensor signalDb = envelopeDb(matmul(power, signalFilters_));
  if (variant_ == Variant::kHaspiV2) {
    // A filter between the narrowest and the widest gives about the level between theirs.
    const Tensor widening = min(max((envelopeDb(meanOverTime(control)) - 50) / 50, 0), 1);
    signalDb = signalDb + widening * (controlDb - signalDb);
  }
  const Tensor compressionDb = min(max(controlDb, kneeDb_), kUpperKneeDbSpl) * slope_;
  const Tensor db = signalDb - compressionDb + (kneeDb_ * slope_ - lossDb_);
  if (variant_ == Variant::kThesis) return max(db, 0);
  return powerToDb(dbToPower(db / kSoftness) + 1) * kSoftness;
}

Tensor cepstraOf(const Tensor& envelopesDb) {
  static const Tensor basis = Tensor::constant(kEarBands, 2 * kLanes, [](size_t band, size_t n) {
    return n < kCepstralCoefficients ? cepstralBasis(n, band) : 0;
  });
  return matmul(envelopesDb, basis);
}

}  // namespace earshot
