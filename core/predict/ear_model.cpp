#include "predict/ear_model.h"

#include <algorithm>

#include "dsp/biquad.h"
#include "dsp/correlation.h"
#include "dsp/gammatone.h"
#include "listener/level.h"

namespace earshot {
namespace {

constexpr double kEnvelopeRateHz = static_cast<double>(kEarRateHz) / kEnvelopeStep;
constexpr size_t kFlushEvery = 12;

using Lanes = std::array<double, kLanes>;
using Cells = std::array<HairCells, kLanes>;

template <typename Value>
Vec gather(const Cells& cells, Value value) {
  Vec result{};
  for (size_t lane = 0; lane < kLanes; ++lane)
    result[lane] = static_cast<float>(std::invoke(value, cells[lane]));
  return result;
}

Vec toDbSpl(Vec pascals) {
  return kDbPerOctave * log2(pascals + 1e-20F) + static_cast<float>(kPascalDbSpl);
}

std::array<BiquadDesign, 2> middleEar() {
  return {BiquadDesign::firstOrderLowPass(5000, kEarRateHz),
          BiquadDesign::butterworthHighPass(350, kEarRateHz)};
}

std::array<Signal, 2> throughMiddleEar(ConstSamples reference, ConstSamples processed) {
  Biquad lowPass(middleEar()[0]);
  Biquad highPass(middleEar()[1]);
  std::array<Signal, 2> result{Signal(reference.size()), Signal(reference.size())};
  for (size_t t = 0; t < reference.size(); ++t) {
    const Vec y = highPass(lowPass(Vec{reference[t], processed[t], 0, 0}));
    result[0][t] = y[0];
    result[1][t] = y[1];
    if (t % kFlushEvery == 0) {
      lowPass.flush();
      highPass.flush();
    }
  }
  return result;
}

std::complex<double> poleOf(size_t band, double bandwidth) {
  const double centreHz = earBandCentreHz(band);
  return gammatonePole(centreHz, 1.019 * bandwidth * erbHz(centreHz), kEarRateHz);
}

/// Calls `take(index, envelope)` for each envelope sample of four bands.
template <typename Take>
void filterBands(ConstSamples x, size_t firstBand, const Lanes& bandwidths, Take take) {
  Gammatone filter;
  Vec scale{};
  for (size_t lane = 0; lane < kLanes; ++lane) {
    const auto pole = poleOf(firstBand + lane, bandwidths[lane]);
    filter.setPole(lane, pole);
    scale[lane] = static_cast<float>(Gammatone::envelopeScale(pole));
  }
  const size_t count = x.size() / kEnvelopeStep;
  for (size_t start = 0; start < count; start += kFlushEvery) {
    for (size_t i = start; i < std::min(start + kFlushEvery, count); ++i) {
#pragma GCC unroll 3
      for (size_t t = 0; t < kEnvelopeStep; ++t) filter.analytic(splat(x[i * kEnvelopeStep + t]));
      take(i, scale * abs(filter.withZeros()));
    }
    filter.flush();
  }
}

/// Writes the envelopes after the outer hair cells, in pascals, and returns the bandwidths.
Lanes compressedEnvelopes(ConstSamples x, size_t firstBand, const Cells& cells, Envelopes& out) {
  // The widest filters control the rest: their mean level sets the bandwidth, and their
  // envelope the gain.
  Lanes widest{};
  for (size_t lane = 0; lane < kLanes; ++lane)
    widest[lane] = hairCells(firstBand + lane, 100).bandwidth;
  filterBands(x, firstBand, widest,
              [control = out.data()](size_t i, Vec envelope) { control[i] = envelope; });

  const Vec knee = gather(cells, &HairCells::lowerKneeDbSpl);
  const Vec slope = 1.0F - 1.0F / gather(cells, &HairCells::compressionRatio);
  const Vec outerLossDb = gather(cells, &HairCells::outerLossDb);
  Biquad smoothing(BiquadDesign::firstOrderLowPass(800, kEnvelopeRateHz));
  Lanes energy{};
  constexpr size_t kRun = 1024;
  for (size_t start = 0; start < out.size(); start += kRun) {
    Vec runEnergy{};
    for (Vec& control : std::span(out).subspan(start, std::min(kRun, out.size() - start))) {
      runEnergy += control * control;
      const Vec level = clamp(toDbSpl(control), knee, splat(kUpperKneeDbSpl));
      control = smoothing(exp2((outerLossDb + (level - knee) * slope) * (-1 / kDbPerOctave)));
    }
    for (size_t lane = 0; lane < kLanes; ++lane) energy[lane] += runEnergy[lane];
  }

  Lanes bandwidths{};
  for (size_t lane = 0; lane < kLanes; ++lane) {
    const double dbSpl = pascalsToDbSpl(std::sqrt(energy[lane] / static_cast<double>(out.size())));
    bandwidths[lane] =
        std::lerp(cells[lane].bandwidth, widest[lane], std::clamp((dbSpl - 50) / 50, 0.0, 1.0));
  }
  filterBands(x, firstBand, bandwidths,
              [gain = out.data()](size_t i, Vec envelope) { gain[i] *= envelope; });
  return bandwidths;
}

/// Delays one band, or advances it, and fills the gap with zeros.
void shiftLane(Envelopes& bands, size_t lane, std::ptrdiff_t delay) {
  const std::ptrdiff_t n = std::ssize(bands);
  Vec* x = bands.data();
  if (delay > 0) {
    for (std::ptrdiff_t t = n - 1; t >= 0; --t) x[t][lane] = t >= delay ? x[t - delay][lane] : 0;
  } else if (delay < 0) {
    for (std::ptrdiff_t t = 0; t < n; ++t) x[t][lane] = t - delay < n ? x[t - delay][lane] : 0;
  }
}

/// Shifts each processed band by up to 100 ms to where it best matches the reference.
void alignBands(const Envelopes& reference, Envelopes& processed) {
  Signal a(reference.size()), b(a.size());
  for (size_t lane = 0; lane < kLanes; ++lane) {
    for (size_t i = 0; i < a.size(); ++i) {
      a[i] = flushed(reference[i])[lane];
      b[i] = flushed(processed[i])[lane];
    }
    shiftLane(processed, lane, -envelopeLag(a, b, framesIn(0.1, kEnvelopeRateHz)));
  }
}

/// Converts to dB above threshold, then adapts: a circuit with time constants of 2 and 60 ms
/// whose response to an onset overshoots twofold.
void throughInnerHairCells(Envelopes& bands, const Cells& cells) {
  constexpr double kR1 = 0.5, kR2 = 0.25, kR3 = 0.25;
  constexpr double kFast = 0.002 * (kR1 + kR2) * kEarRateHz;
  constexpr double kSlow = 0.060 * kR2 / (kR1 + kR2) * kEarRateHz;
  constexpr double kA = kR1 + kR2 + kFast, kB = kR2 + kR3 + kSlow;
  // The model's backward-Euler steps that make up one of ours, from unit values of the two
  // voltages and the input.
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

  const Vec innerLossDb = gather(cells, &HairCells::innerLossDb);
  Vec fast{}, slow{};
  for (Vec& envelope : bands) {
    // A floor just above zero keeps the voltages from decaying into denormals.
    const Vec db = max(toDbSpl(max(envelope, Vec{})) - innerLossDb, splat(1e-9F));
    const Vec nextFast = from[0][0] * fast + (from[1][0] * slow + from[2][0] * db);
    slow = from[1][1] * slow + (from[0][1] * fast + from[2][1] * db);
    fast = nextFast;
    envelope = max((db - fast) * static_cast<float>(1 / kR1), Vec{});
  }
}

/// In samples at `kEarRateHz`, at the centre frequency.
double groupDelay(size_t band, double bandwidth) {
  const double radius = std::abs(poleOf(band, bandwidth));
  return 4 * radius / (1 + 2 * radius) + 4 * radius / (1 - radius);
}

}  // namespace

double middleEarPower(double hz) {
  const auto delay = std::polar(1.0, -2 * kPi * hz / kEarRateHz);
  return std::norm(middleEar()[0].response(delay) * middleEar()[1].response(delay));
}

void runEarModel(ConstSamples reference, ConstSamples processed, const Audiogram& audiogram,
                 const EnvelopeSink& sink) {
  const auto [x, y] = throughMiddleEar(reference, processed);
  Envelopes heardX(x.size() / kEnvelopeStep), heardY(heardX.size());
  double longestDelay = 0;
  for (size_t firstBand = 0; firstBand < kEarBands; firstBand += kLanes) {
    Cells normal{}, impaired{};
    for (size_t lane = 0; lane < kLanes; ++lane) {
      normal[lane] = hairCells(firstBand + lane, 0);
      impaired[lane] = hairCells(firstBand + lane, audiogram);
    }
    const Lanes bandwidths = compressedEnvelopes(x, firstBand, normal, heardX);
    compressedEnvelopes(y, firstBand, impaired, heardY);
    alignBands(heardX, heardY);
    throughInnerHairCells(heardX, normal);
    throughInnerHairCells(heardY, impaired);

    // The lowest bands are the slowest, and every other waits for them.
    Lanes delays{};
    for (size_t lane = 0; lane < kLanes; ++lane)
      delays[lane] = groupDelay(firstBand + lane, bandwidths[lane]);
    longestDelay = std::max(longestDelay, std::ranges::max(delays));
    for (size_t lane = 0; lane < kLanes; ++lane) {
      const std::ptrdiff_t wait = std::lround((longestDelay - delays[lane]) / kEnvelopeStep);
      shiftLane(heardX, lane, wait);
      shiftLane(heardY, lane, wait);
    }
    sink(firstBand, heardX, heardY);
  }
}

}  // namespace earshot
