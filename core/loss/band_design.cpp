#include "loss/band_design.h"

#include <algorithm>

#include "dsp/gammatone.h"
#include "dsp/interpolate.h"

namespace earshot {
namespace {

using Complex = std::complex<double>;

/// The third section's output comes sooner than the fourth's, but is less selective.
constexpr double kMostThirdShare = 0.8;

Complex unitDelay(double hz, double rateHz) { return std::polar(1.0, -2 * kPi * hz / rateHz); }

Complex response(const BandDesign& band, double hz, double rateHz) {
  const Complex delay = unitDelay(hz, rateHz);
  const Complex section = RealGammatone::sectionResponse(band.pole, delay);
  const Complex im = band.pole.imag() * RealGammatone::quadratureResponse(band.pole, delay);
  const auto tapped = [im](Complex tap) { return tap.real() - im * tap.imag(); };
  return band.gain * band.skirt.response(delay) * section * section * section *
         (tapped(band.third) + tapped(band.fourth) * section) *
         unitDelay(hz * static_cast<double>(band.delayFrames), rateHz);
}

/// Four bands run together, so if the highest has a skirt the rest get one, too low to matter.
double skirtHzOf(std::span<const ModelBand> bands, size_t index) {
  constexpr double kNominalHz = 15;
  const size_t highest = std::min(roundUp(index + 1, kLanes), bands.size()) - 1;
  return bands[highest].skirtHz > 0 ? std::max(bands[index].skirtHz, kNominalHz) : 0;
}

BandDesign filterFor(const LossClass& lossClass, size_t index, double rateHz) {
  const ModelBand& model = lossClass.bands[index];
  const double skirtHz = skirtHzOf(lossClass.bands, index);
  BandDesign band{};
  band.pole = gammatonePole(model.centreHz, lossClass.broadening * erbHz(model.centreHz), rateHz);
  band.hasSkirt = skirtHz > 0;
  // A second-order Bessel high-pass.
  if (band.hasSkirt) band.skirt = BiquadDesign::fromAnalogue({1, 0, 0}, {1, 3, 3}, skirtHz, rateHz);
  band.fourth = band.gain = 1;
  band.gain = 1 / std::abs(response(band, model.centreHz, rateHz));
  return band;
}

double sumDb(const std::vector<BandDesign>& bands, double hz, double rateHz) {
  Complex total = 0;
  for (const BandDesign& band : bands) total += response(band, hz, rateHz);
  return gainToDb(std::abs(total));
}

}  // namespace

std::vector<BandDesign> designBands(const LossClass& lossClass, const Timing& timing,
                                    size_t budgetFrames) {
  const double rateHz = timing.rateHz;
  std::vector<BandDesign> bands;
  for (size_t i = 0; i < lossClass.bands.size() && lossClass.bands[i].centreHz < rateHz / 2; ++i)
    bands.push_back(filterFor(lossClass, i, rateHz));

  double phase = 0;
  double lateAbove = 0;
  for (size_t i = bands.size(); i-- > 0;) {
    const ModelBand& model = lossClass.bands[i];
    BandDesign& band = bands[i];
    const double spare =
        static_cast<double>(budgetFrames) - model.peakFrames * rateHz / kModelRateHz;
    const double constantFrames = RealGammatone::timeConstantFrames(band.pole);
    const double thirdShare = std::clamp(-spare / constantFrames, 0.0, kMostThirdShare);
    const double hastened = thirdShare * constantFrames, wanted = spare + hastened;
    const double late = std::max(0.0, -wanted);
    const double delay = std::round(wanted + late);
    if (late > 0) {
      const double crossoverHz = (model.centreHz + lossClass.bands[i + 1].centreHz) / 2;
      phase += 2 * kPi * crossoverHz / rateHz * (late - lateAbove);
    }
    lateAbove = late;
    // The band's carrier keeps the phase that the model's delay would have given it.
    const double keptPhase = std::arg(band.pole) * (delay - spare - late);
    const Complex turn = std::polar(dbToGain(-lossClass.overlapDb), phase + keptPhase);
    band.fourth = (1 - thirdShare) * turn;
    band.third = thirdShare * turn *
                 RealGammatone::sectionResponse(band.pole, unitDelay(model.centreHz, rateHz));
    band.delayFrames = static_cast<size_t>(delay);
    band.envelope = EnvelopeDesign::of(band.pole, delay - hastened, timing);
  }
  return bands;
}

std::function<double(double)> sumCorrectionDb(const LossClass& lossClass,
                                              const std::vector<BandDesign>& bands, double rateHz) {
  constexpr double kMostDb = 6;
  const auto ample = static_cast<size_t>(lossClass.bands.front().peakFrames);
  const std::vector<BandDesign> aligned = designBands(lossClass, Timing(kModelRateHz), ample);
  std::vector<double> hz;
  std::vector<double> db;
  double f = 40;
  while (f < std::min(0.48 * rateHz, 18000.0)) {
    hz.push_back(f);
    db.push_back(
        std::clamp(sumDb(aligned, f, kModelRateHz) - sumDb(bands, f, rateHz), -kMostDb, kMostDb));
    f += erbHz(f) / 4;
  }
  return [hz, db](double at) { return interpolate(hz, db, at); };
}

}  // namespace earshot
