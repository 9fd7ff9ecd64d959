#include "predict/cochlea.h"

#include <algorithm>

#include "dsp/biquad.h"
#include "dsp/thinned_gammatone.h"
#include "listener/level.h"

namespace earshot {
namespace {

constexpr size_t kFlushEvery = 12;
/// The first resistor of the inner hair cells' circuit.
constexpr double kR1 = 0.5;

template <typename Value>
Vec gather(const HairCells* cells, Value value) {
  Vec result{};
  for (size_t lane = 0; lane < kLanes; ++lane)
    result[lane] = static_cast<float>(std::invoke(value, cells[lane]));
  return result;
}

/// `x` is in pascals to the power `exponent`.
Vec toDbSpl(Vec x, float exponent = 1) {
  return kDbPerOctave / exponent * log2(x + 1e-20F) + static_cast<float>(kPascalDbSpl);
}

double widestBandwidth(size_t band) { return hairCells(band, 100).bandwidth; }

std::complex<double> poleOf(size_t band, double bandwidth) {
  const double centreHz = earBandCentreHz(band);
  return gammatonePole(centreHz, 1.019 * bandwidth * erbHz(centreHz), kEarRateHz);
}

/// Calls `take(index, analytic signal)` for each envelope sample of four bands.
template <typename Bandwidth, typename Take>
void filterBands(ConstSamples x, size_t firstBand, Bandwidth bandwidthOf, Take take) {
  static_assert(ThinnedGammatone::kStep == kEnvelopeStep);
  constexpr size_t kHistory = ThinnedGammatone::kTaps - kEnvelopeStep;
  ThinnedGammatone filter;
  for (size_t lane = 0; lane < kLanes; ++lane)
    filter.setPole(lane, poleOf(firstBand + lane, bandwidthOf(firstBand + lane)));
  const Signal opening =
      excerpt(x, -std::ptrdiff_t{kHistory}, kHistory + kFlushEvery * kEnvelopeStep);
  const size_t count = x.size() / kEnvelopeStep;
  for (size_t start = 0; start < count; start += kFlushEvery) {
    const float* run = start == 0 ? opening.data() : &x[start * kEnvelopeStep - kHistory];
    for (size_t i = start; i < std::min(start + kFlushEvery, count); ++i, run += kEnvelopeStep)
      take(i, filter(run));
    filter.flush();
  }
}

/// Adds `power(index)` over the counted samples to four totals.
template <typename Power>
void addEnergy(double* totals, Cochlea::Counted counted, Power power) {
  constexpr size_t kRun = 1024;
  for (size_t start = counted.from; start < counted.to; start += kRun) {
    Vec run{};
    for (size_t i = start; i < std::min(start + kRun, counted.to); ++i) run += power(i);
    for (size_t lane = 0; lane < kLanes; ++lane) totals[lane] += run[lane];
  }
}

/// The outer hair cells' gain in dB, for a control level in dB SPL.
struct CompressionLaw {
  explicit CompressionLaw(const HairCells* cells)
      : knee(gather(cells, &HairCells::lowerKneeDbSpl)),
        slope(1.0F - 1.0F / gather(cells, &HairCells::compressionRatio)),
        lossDb(gather(cells, &HairCells::outerLossDb)) {}

  Vec operator()(Vec dbSpl) const {
    return (knee - clamp(dbSpl, knee, splat(kUpperKneeDbSpl))) * slope - lossDb;
  }

  Vec knee, slope, lossDb;
};

/// Adaptation is a circuit with time constants of 2 and 60 ms, whose response to an onset
/// overshoots twofold. These are its two voltages after the model's backward-Euler steps that make
/// up one of ours, from unit values of the voltages and of the input.
std::array<std::array<float, 2>, 3> adaptationStep() {
  constexpr double kR2 = 0.25, kR3 = 0.25;
  constexpr double kFast = 0.002 * (kR1 + kR2) * kEarRateHz;
  constexpr double kSlow = 0.060 * kR2 / (kR1 + kR2) * kEarRateHz;
  constexpr double kA = kR1 + kR2 + kFast, kB = kR2 + kR3 + kSlow;
  std::array<std::array<float, 2>, 3> from{};
  for (size_t i = 0; i < from.size(); ++i) {
    std::array<double, 3> v{};
    v[i] = 1;
    for (size_t step = 0; step < kEnvelopeStep; ++step) {
      const double first = kR2 * v[2] + kFast * v[0], second = kSlow * v[1];
      v[0] = (kB * first + kR1 * second) / (kA * kB - kR1 * kR3);
      v[1] = (kR3 * first + kA * second) / (kA * kB - kR1 * kR3);
    }
    from[i] = {static_cast<float>(v[0]), static_cast<float>(v[1])};
  }
  return from;
}

}  // namespace

Cochlea::Cochlea(const Audiogram& audiogram, size_t samples) : samples_(samples) {
  for (size_t band = 0; band < kEarBands; ++band) cells_[band] = hairCells(band, audiogram);
}

void Cochlea::control(ConstSamples x, size_t firstBand, Envelopes& out) {
  filterBands(x, firstBand, widestBandwidth,
              [power = out.data()](size_t i, ComplexVec z) { power[i] = norm(z); });
}

void Cochlea::measureControl(const Envelopes& control, size_t firstBand, Counted counted) {
  addEnergy(&controlEnergy_[firstBand], counted, [&](size_t i) { return control[i]; });
}

double Cochlea::dbSplOf(double energy) const {
  return pascalsToDbSpl(std::sqrt(energy / static_cast<double>(samples_)) + 1e-20);
}

double Cochlea::bandwidth(size_t band) const {
  return std::lerp(cells_[band].bandwidth, widestBandwidth(band),
                   std::clamp((dbSplOf(controlEnergy_[band]) - 50) / 50, 0.0, 1.0));
}

void Cochlea::compress(ConstSamples x, size_t firstBand, Counted counted, BandResponse& bands) {
  const CompressionLaw gainDb(&cells_[firstBand]);
  Biquad smoothing(BiquadDesign::firstOrderLowPass(800, kEnvelopeRateHz));
  // Two short loops are quicker than one long one, which runs out of registers.
  for (Vec& control : bands.db) control = gainDb(toDbSpl(control, 2)) * (1 / kDbPerOctave);
  for (Vec& octaves : bands.db) octaves = smoothing(exp2(octaves));

  const auto widthOf = [this](size_t band) { return bandwidth(band); };
  Vec* gain = bands.db.data();
  if (bands.re.empty()) {
    filterBands(x, firstBand, widthOf, [gain](size_t i, ComplexVec z) { gain[i] *= abs(z); });
    return;
  }
  Vec* re = bands.re.data();
  Vec* im = bands.im.data();
  filterBands(x, firstBand, widthOf, [re, im](size_t i, ComplexVec z) {
    re[i] = z.re;
    im[i] = z.im;
  });
  addEnergy(&bandEnergy_[firstBand], counted, [re, im](size_t i) { return norm({re[i], im[i]}); });
  for (size_t i = 0, n = bands.db.size(); i < n; ++i) {
    const ComplexVec z = flushed(gain[i] * ComplexVec{re[i], im[i]});
    re[i] = z.re;
    im[i] = z.im;
    gain[i] = abs(z);
  }
}

void Cochlea::transduce(size_t firstBand, BandResponse& bands) const {
  static const auto kFrom = adaptationStep();
  const auto [fromFast, fromSlow, fromInput] = kFrom;
  const Vec innerLossDb = gather(&cells_[firstBand], &HairCells::innerLossDb);
  const bool fine = !bands.re.empty();
  Vec fast{}, slow{};
  for (size_t i = 0, n = bands.db.size(); i < n; ++i) {
    const Vec pascals = max(bands.db[i], Vec{});
    // A floor just above zero keeps the voltages from decaying into denormals.
    const Vec db = max(toDbSpl(pascals) - innerLossDb, splat(1e-9F));
    const Vec nextFast = fromFast[0] * fast + (fromSlow[0] * slow + fromInput[0] * db);
    slow = fromSlow[1] * slow + (fromFast[1] * fast + fromInput[1] * db);
    fast = nextFast;
    const Vec adapted = bands.db[i] = max((db - fast) * static_cast<float>(1 / kR1), Vec{});
    if (!fine) continue;
    const Vec gain = adapted > 1e-6F ? adapted / pascals : Vec{};
    bands.re[i] *= gain;
    bands.im[i] *= gain;
  }
}

double Cochlea::groupDelay(size_t band) const {
  const double radius = std::abs(poleOf(band, bandwidth(band)));
  return 4 * radius / (1 + 2 * radius) + 4 * radius / (1 - radius);
}

double Cochlea::longTermLevel(size_t band) const {
  const size_t lane = band % kLanes;
  const Vec gainDb = CompressionLaw(&cells_[band - lane])(
      splat(static_cast<float>(dbSplOf(controlEnergy_[band]))));
  const double dbSpl = std::max(dbSplOf(bandEnergy_[band]), 0.0);
  return std::max(dbSpl + gainDb[lane] - cells_[band].innerLossDb, 0.0);
}

}  // namespace earshot
