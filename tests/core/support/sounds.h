// Seeded sounds, in pascals, and the measurements that the tests make on them.
#pragma once

#include "dsp/signal.h"

namespace earshot {

inline constexpr std::array<double, 7> kRatesHz{16000, 22050, 32000, 44100, 48000, 88200, 96000};

Signal tone(double hz, double dbSpl, double seconds, double rateHz);
Signal noise(double dbSpl, double seconds, double rateHz, std::uint32_t seed = 1);

/// Syllables of 0.2 s, each a vowel or a hiss, with 0.6 s of digital silence after every seventh.
/// It is the same sound at every rate. scripts/compare/expected_values.py makes it too.
Signal speech(double dbSpl, double seconds, double rateHz, std::uint32_t seed = 1);

Signal atLevel(Signal x, double dbSpl);
Signal mixed(Signal a, ConstSamples b, float gainOfB = 1);
Signal joined(Signal a, ConstSamples b);
Signal delayed(ConstSamples x, size_t frames);
ConstSamples during(ConstSamples x, double fromSeconds, double toSeconds, double rateHz);

double levelDbSpl(ConstSamples x);
double toneDbSpl(ConstSamples x, double hz, double rateHz);
double bandDbSpl(ConstSamples x, double lowHz, double highHz, double rateHz);
/// From 125 Hz to 6.3 kHz.
std::vector<double> thirdOctavesDbSpl(ConstSamples x, double rateHz);
double filterGainDb(ConstSamples taps, double hz, double rateHz);

/// The RMS difference over the bands within 40 dB of the reference's strongest.
double spectralDistanceDb(std::span<const double> levels, std::span<const double> reference);
float largestDifference(ConstSamples a, ConstSamples b);
/// The sum of a[n] b[n + lag], for lags from −`maxLag` to `maxLag`.
Signal crossCorrelation(ConstSamples a, ConstSamples b, size_t maxLag);
bool allFinite(ConstSamples x);

/// Passes a whole sound through `process(Signal& block)`.
template <typename Process>
Signal inBlocks(ConstSamples x, size_t blockFrames, Process process) {
  Signal y;
  for (size_t start = 0; start < x.size(); start += blockFrames) {
    Signal block = excerpt(x, static_cast<std::ptrdiff_t>(start), blockFrames);
    process(block);
    y.append_range(block);
  }
  y.resize(x.size());
  return y;
}

}  // namespace earshot
