#include "support/sounds.h"

#include <algorithm>
#include <complex>
#include <utility>

#include "dsp/correlation.h"
#include "dsp/fft.h"
#include "dsp/random.h"
#include "listener/level.h"

namespace earshot {
namespace {

void addSine(Samples x, double amplitude, double hz, double phase, double rateHz) {
  const double step = 2 * kPi * hz / rateHz, twiceCosine = 2 * std::cos(step);
  double now = amplitude * std::sin(phase), before = amplitude * std::sin(phase - step);
  for (float& sample : x) {
    sample += static_cast<float>(now);
    before = std::exchange(now, twiceCosine * now - before);
  }
}

void addSyllable(Samples x, Random& draw, bool hissed, double rateHz) {
  const double pitchHz = 140 + 35.0 * draw();
  const std::array formantsHz{550 + 250.0 * draw(), 1600 + 600.0 * draw(), 3000 + 400.0 * draw()};
  const double gain = std::pow(10, draw() / 5.0);
  for (int k = 1; k <= 40; ++k) {
    const double scatter = draw(), phase = kPi * draw();
    const double hz = hissed ? 5000 + 2300 * scatter : k * pitchHz;
    double resonance = 0.3;
    for (const double formantHz : formantsHz)
      resonance += 1 / (1 + std::pow((hz - formantHz) / 150, 2));
    addSine(x, gain * (hissed ? 0.04 : resonance / std::pow(1 + std::pow(hz / 700, 2), 0.6)), hz,
            phase, rateHz);
  }
  for (size_t i = 0; i < x.size(); ++i) {
    x[i] *=
        static_cast<float>(std::sin(kPi * static_cast<double>(i) / static_cast<double>(x.size())));
  }
}

std::vector<double> bandsDbSpl(ConstSamples x, std::span<const double> edgesHz, double rateHz) {
  RealFft& fft = RealFft::shared(std::bit_ceil(x.size()));
  Spectrum spectrum(fft.size());
  fft.forward(excerpt(x, 0, fft.size()), spectrum);
  const auto size = static_cast<double>(fft.size());
  const auto binAbove = [&](double hz) {
    return static_cast<size_t>(std::ceil(hz / rateHz * size));
  };
  std::vector<double> levels;
  for (size_t band = 0; band + 1 < edgesHz.size(); ++band) {
    double total = 0;
    for (size_t k = binAbove(edgesHz[band]); k < binAbove(edgesHz[band + 1]); ++k) {
      total += std::norm(std::complex<double>(spectrum.re[k], spectrum.im[k]));
    }
    levels.push_back(pascalsToDbSpl(std::sqrt(2 * total / size / static_cast<double>(x.size()))));
  }
  return levels;
}

}  // namespace

Signal tone(double hz, double dbSpl, double seconds, double rateHz) {
  Signal x(framesIn(seconds, rateHz));
  addSine(x, std::numbers::sqrt2 * dbSplToPascals(dbSpl), hz, 0, rateHz);
  return x;
}

Signal noise(double dbSpl, double seconds, double rateHz, std::uint32_t seed) {
  Signal x(framesIn(seconds, rateHz));
  std::ranges::generate(x, Random(seed));
  return atLevel(x, dbSpl);
}

Signal speech(double dbSpl, double seconds, double rateHz, std::uint32_t seed) {
  Random draw(seed);
  Signal x(framesIn(seconds, rateHz));
  const size_t frames = framesIn(0.2, rateHz);
  for (size_t i = 0; i < x.size() / frames; ++i) {
    if (i % 10 < 7) addSyllable(Samples(x).subspan(i * frames, frames), draw, i % 4 == 2, rateHz);
  }
  return atLevel(x, dbSpl);
}

Signal atLevel(Signal x, double dbSpl) {
  scale(x, dbToGain(dbSpl - levelDbSpl(x)));
  return x;
}

Signal mixed(Signal a, ConstSamples b, float gainOfB) {
  addAlong(a, b, gainOfB, gainOfB);
  return a;
}

Signal joined(Signal a, ConstSamples b) {
  a.append_range(b);
  return a;
}

Signal delayed(ConstSamples x, size_t frames) {
  return excerpt(x, -static_cast<std::ptrdiff_t>(frames), x.size());
}

ConstSamples during(ConstSamples x, double fromSeconds, double toSeconds, double rateHz) {
  return x.first(framesIn(toSeconds, rateHz)).subspan(framesIn(fromSeconds, rateHz));
}

double levelDbSpl(ConstSamples x) {
  return pascalsToDbSpl(std::sqrt(energy(x) / static_cast<double>(x.size())));
}

double filterGainDb(ConstSamples taps, double hz, double rateHz) {
  const auto turn = std::polar(1.0, 2 * kPi * hz / rateHz);
  std::complex<double> total = 0;
  for (const double tap : taps) total = total * turn + tap;
  return gainToDb(std::abs(total));
}

double toneDbSpl(ConstSamples x, double hz, double rateHz) {
  Signal windowed(x.begin(), x.end());
  const auto size = static_cast<double>(x.size());
  for (size_t i = 0; i < x.size(); ++i)
    windowed[i] *= static_cast<float>(1 - std::cos(2 * kPi * static_cast<double>(i) / size));
  return filterGainDb(windowed, hz, rateHz) + pascalsToDbSpl(std::numbers::sqrt2 / size);
}

double bandDbSpl(ConstSamples x, double lowHz, double highHz, double rateHz) {
  return bandsDbSpl(x, std::array{lowHz, highHz}, rateHz).front();
}

std::vector<double> thirdOctavesDbSpl(ConstSamples x, double rateHz) {
  std::array<double, 19> edgesHz{};
  for (size_t i = 0; i < edgesHz.size(); ++i)
    edgesHz[i] = 1000 * std::exp2((static_cast<double>(i) - 9.5) / 3);
  return bandsDbSpl(x, edgesHz, rateHz);
}

double spectralDistanceDb(std::span<const double> levels, std::span<const double> reference) {
  double total = 0, count = 0;
  for (size_t i = 0; i < levels.size(); ++i) {
    if (reference[i] < std::ranges::max(reference) - 40) continue;
    total += std::pow(levels[i] - reference[i], 2);
    ++count;
  }
  return std::sqrt(total / count);
}

float largestDifference(ConstSamples a, ConstSamples b) {
  if (a.size() != b.size() || !allFinite(a) || !allFinite(b)) return INFINITY;
  return peak(mixed({a.begin(), a.end()}, b, -1));
}

Signal crossCorrelation(ConstSamples a, ConstSamples b, size_t maxLag) {
  Signal sums;
  const auto reach = static_cast<std::ptrdiff_t>(maxLag);
  for (std::ptrdiff_t lag = -reach; lag <= reach; ++lag)
    sums.push_back(static_cast<float>(correlationAt(a, b, lag)));
  return sums;
}

bool allFinite(ConstSamples x) {
  return std::ranges::all_of(x, [](float sample) { return std::isfinite(sample); });
}

}  // namespace earshot
