#include "fit/objectives.h"

#include "dsp/gammatone.h"
#include "fit/spectral_ear.h"
#include "fit/statistics.h"
#include "listener/level.h"
#include "predict/haspi.h"

namespace earshot {
namespace {

const Audiogram& typicalEar() {
  static const Audiogram ear{{1000}, {0}};
  return ear;
}

/// The frames within 40 dB of the loudest, cut to a multiple of `run`.
std::vector<size_t> framesWithSpeech(const Tensor& clean, size_t run) {
  const Tensor level = powerToDb(sumOverBands(clean));
  float loudest = -300;
  for (size_t row = 0; row < level.rows(); ++row) loudest = std::max(loudest, level.at(row, 0));
  std::vector<size_t> rows;
  for (size_t row = 0; row < level.rows(); ++row) {
    if (level.at(row, 0) > loudest - 40) rows.push_back(row);
  }
  // A sound with less than one run in it is repeated.
  for (size_t i = 0; rows.size() < run; ++i) rows.push_back(rows[i]);
  rows.resize(rows.size() / run * run);
  return rows;
}

Tensor cepstralCorrelation(const Tensor& reference, const Tensor& processed, double floor) {
  return total(correlation(reference, processed, reference.rows(), floor)) / kCepstralCoefficients;
}

/// Equations 3.6 to 3.12.
Loss thesisHaspi(const ObjectiveInputs& inputs) {
  // The energy term is a sum, and the thesis's weight is for sentences of about 3 s.
  const double weight = 5e-5 * 3 * kFitFramesPerSecond / static_cast<double>(inputs.clean.rows());
  const Tensor reference = SpectralEar(typicalEar(), SpectralEar::Variant::kThesis)(inputs.clean);
  return [=, ear = SpectralEar(inputs.audiogram, SpectralEar::Variant::kThesis),
          cepstra = cepstraOf(reference)](const Tensor& aided) {
    const Tensor heard = ear(aided);
    return weight * total(max(heard - reference, 0)) -
           cepstralCorrelation(cepstra, cepstraOf(heard), 0.01);
  };
}

/// Equations 3.19 to 3.21, with an RMS of 1 at 65 dB SPL. The thesis gives no weight; this is ours.
Loss thesisMsbg(const ObjectiveInputs& inputs) {
  constexpr double kWeight = 5;
  const double unit = 1 / dbSplToPascals(65);
  const auto rmsOf = [unit](const Tensor& power) {
    return sqrt(sumOverBands(meanOverTime(power))) * unit;
  };
  // A band stands for bins in proportion to its width, and they share its power.
  const Tensor bins = perFitBand([](double hz) { return std::sqrt(erbHz(hz)); });
  return [=, simulate = inputs.simulate, magnitudes = sqrt(inputs.clean),
          level = rmsOf(inputs.clean)](const Tensor& aided) {
    const Tensor heard = simulate(aided);
    const Tensor spectral =
        2 * powerToDb(sumOverBands(meanOverTime(abs(sqrt(heard) - magnitudes)) * bins));
    return spectral + kWeight * 2 * powerToDb(max(rmsOf(heard) - level, 1));
  };
}

/// STOI of a spectrogram, over segments that do not overlap.
Loss stoiOf(const Tensor& clean) {
  constexpr size_t kBands = 15, kSegment = 48;
  constexpr double kClip = 6.6234;
  const Tensor thirdOctaves = Tensor::constant(kFitBands, kBands + 1, [](size_t from, size_t band) {
    const double position = 3 * std::log2(earBandCentreHz(from) / 150);
    // Low down the narrow bands are wider than a third of an octave, and are shared.
    const double width = std::max(1.0, 3 * erbHz(earBandCentreHz(from)) / earBandCentreHz(from));
    return band < kBands ? std::max(0.0, 1 - std::abs(position - static_cast<double>(band)) / width)
                         : 0;
  });
  const auto envelopes = [=, rows = framesWithSpeech(clean, kSegment)](const Tensor& power) {
    return sqrt(pickRows(matmul(power, thirdOctaves), rows));
  };
  return [=, x = envelopes(clean)](const Tensor& heard) {
    const Tensor y = envelopes(heard);
    const Tensor match =
        sqrt(segmentMeans(x * x, kSegment)) / sqrt(segmentMeans(y * y, kSegment) + 1e-16);
    const Tensor coefficients =
        correlation(x, min(y * heldFor(match, kSegment), kClip * x), kSegment, 1e-12);
    return sumOverBands(meanOverTime(coefficients)) / kBands;
  };
}

/// ITU-R BS.1770's shelf and high-pass filter.
double kWeightingDb(double hz) {
  const double shelf = std::pow(hz / 1682, 4);
  return gainToDb((1 + 2.512 * shelf) / (1 + shelf)) / 2 + gainToDb(hz * hz / (hz * hz + 38 * 38));
}

/// Equation 4.2. The thesis gives no weight; this is ours.
Loss thesisStoi(const ObjectiveInputs& inputs) {
  constexpr double kWeight = 0.005;
  return [simulate = inputs.simulate, stoi = stoiOf(inputs.clean),
          level = weightedLevel(inputs.clean, kWeightingDb)](const Tensor& aided) {
    const Tensor heard = simulate(aided);
    const Tensor excessDb = weightedLevel(heard, kWeightingDb) - level;
    return kWeight * excessDb * excessDb - stoi(heard);
  };
}

/// HASPI v2's cepstral correlations in the modulation bands that 125 frames a second can hold,
/// averaged rather than passed to its networks, which reward odd patterns. STOI after the
/// simulator is a second opinion for linear fittings; it would count any compression as damage.
template <bool kWithStoi>
Loss haspiV2(const ObjectiveInputs& inputs) {
  constexpr size_t kBands = 6;
  constexpr double kStoiWeight = 0.3;
  // STOI ignores level, so a floor stands for what is too faint to hear.
  constexpr double kInaudiblePower = 1e-7;
  // So does a correlation. This variance keeps the far tail of the threshold from counting as
  // heard.
  constexpr double kFaintest = 1;
  const auto tracks = [rows = framesWithSpeech(inputs.clean, 64)](const SpectralEar& ear,
                                                                  const Tensor& power) {
    const Tensor cepstra = pickRows(cepstraOf(ear(power)), rows);
    std::array<Tensor, kBands> bands;
    for (size_t band = 0; band < kBands; ++band) {
      const Signal taps = modulationFilter(band, kFitFramesPerSecond);
      bands[band] = filterRows(cepstra, taps, ceilDiv(taps.size(), 8));
    }
    return bands;
  };
  const auto reference =
      tracks(SpectralEar(typicalEar(), SpectralEar::Variant::kHaspiV2), inputs.clean);
  return [=, ear = SpectralEar(inputs.audiogram, SpectralEar::Variant::kHaspiV2),
          simulate = inputs.simulate, stoi = stoiOf(inputs.clean)](const Tensor& aided) {
    const auto processed = tracks(ear, aided);
    Tensor loss = kWithStoi ? -kStoiWeight * stoi(simulate(aided) + kInaudiblePower) : 0;
    for (size_t band = 0; band < kBands; ++band)
      loss = loss - cepstralCorrelation(reference[band], processed[band], kFaintest) / kBands;
    return loss;
  };
}

}  // namespace

std::span<const Objective> objectives() {
  static constexpr auto kTable = std::to_array<Objective>({
      {"dhasp", haspiV2<true>, true, false},
      {"dhasp-compressive", haspiV2<false>, true, true},
      {"dhasp-haspi", thesisHaspi, false, false},
      {"dhasp-msbg", thesisMsbg, false, false},
      {"dhasp-stoi", thesisStoi, false, false},
  });
  return kTable;
}

}  // namespace earshot
