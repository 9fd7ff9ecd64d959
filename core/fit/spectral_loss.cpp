#include "fit/spectral_loss.h"

#include "dsp/gammatone.h"
#include "dsp/interpolate.h"
#include "listener/level.h"
#include "loss/outer_ear.h"

namespace earshot {
namespace {

/// How much of each narrow band's power the smearing moves into each other.
std::vector<Signal> smearingAcrossBands(const SmearingMatrix& matrix) {
  const Timing timing(kFitRateHz);
  std::vector<double> centresHz, indices;
  for (size_t band = 0; band < kFitBands; ++band) {
    centresHz.push_back(earBandCentreHz(band));
    indices.push_back(static_cast<double>(band));
  }
  const double binHz = timing.rateHz / static_cast<double>(timing.smearingFftSize);
  const auto share = [&](size_t band, size_t bin) {
    // A frame's main lobe spreads even a narrow band over a few bins.
    const double widthHz = std::max(2 * binHz, erbHz(centresHz[band]));
    return std::max(0.0,
                    1 - std::abs(static_cast<double>(bin) * binHz - centresHz[band]) / widthHz);
  };
  std::vector<Signal> result(kFitBands, Signal(kFitBands));
  for (size_t from = 0; from < kFitBands; ++from) {
    Signal power(SmearingMatrix::kWorkSize), smeared(matrix.bins());
    double total = 0;
    for (size_t bin = 0; bin < matrix.bins(); ++bin)
      total += power[bin] = static_cast<float>(share(from, bin));
    matrix.apply(power, smeared);
    for (size_t bin = 0; bin < matrix.bins(); ++bin) {
      // What lay under the main lobe stays in its band; the rest goes to the nearest one.
      const auto nearest = static_cast<size_t>(
          std::lround(interpolate(centresHz, indices, static_cast<double>(bin) * binHz)));
      result[from][share(from, bin) > 0 ? from : nearest] +=
          static_cast<float>(std::abs(smeared[bin]) / total);
    }
  }
  return result;
}

}  // namespace

SpectralLoss::SpectralLoss(const Audiogram& audiogram, const LossModel& model) {
  const EarLoss loss = EarLoss::of(audiogram, kFitRateHz);
  const LossClass& degree = lossClass(loss.lossClass);
  const LossModel::Filters& design = model.filters(loss.lossClass);
  const std::vector<Signal> smearing =
      design.smearing ? smearingAcrossBands(*design.smearing) : std::vector<Signal>{};
  toCochlea_ = Tensor::constant(kFitBands, kFitBands, [&](size_t from, size_t to) {
    const double hz = earBandCentreHz(from);
    const double moved = smearing.empty() ? static_cast<float>(from == to) : smearing[from][to];
    return std::max(1e-12, moved * dbToGain(2 * (fieldToCochleaDb(hz) - audiogram.gapAt(hz))));
  });

  const size_t bands = design.bands.size(), lanes = roundUp(bands, kLanes);
  const auto response = [&](size_t narrow, size_t band) {
    if (band >= bands) return 1e-12;
    const double centreHz = degree.bands[band].centreHz;
    return std::max(1e-12, gammatonePower(earBandCentreHz(narrow), centreHz,
                                          degree.broadening * erbHz(centreHz)));
  };
  filters_ = Tensor::constant(kFitBands, lanes, response);
  recombination_ = Tensor::constant(lanes, kFitBands, [&](size_t band, size_t narrow) {
    double all = 0;
    for (size_t other = 0; other < bands; ++other) all += std::sqrt(response(narrow, other));
    return std::sqrt(response(narrow, band)) / all *
           dbToGain(cochleaToFieldDb(earBandCentreHz(narrow)));
  });
  // The model's envelope is the smoothed rectified band, about 2 dB under its RMS.
  catchUpDb_ = Tensor::constant(1, lanes, [&](size_t /*row*/, size_t band) {
    return catchUpDbSpl(loss.bandLossDb[band]) - kPascalDbSpl + 2;
  });
  expansion_ = Tensor::constant(1, lanes, [&](size_t /*row*/, size_t band) {
    return std::max(0.0F, expansionOf(loss.bandLossDb[band]));
  });
}

Tensor SpectralLoss::operator()(const Tensor& power) const {
  const Tensor cochlea = matmul(power, toCochlea_);
  const Tensor gainDb = min(powerToDb(matmul(cochlea, filters_)) - catchUpDb_, 0) * expansion_;
  // The bands add in phase, so it is their amplitudes that are summed.
  const Tensor gain = matmul(dbToPower(max(gainDb, -100) * 0.5), recombination_);
  return cochlea * gain * gain;
}

}  // namespace earshot
