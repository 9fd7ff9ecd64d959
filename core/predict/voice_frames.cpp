#include "predict/voice_frames.h"

#include <numeric>

#include "dsp/band_power.h"
#include "dsp/window.h"
#include "listener/level.h"
#include "predict/linear_prediction.h"

namespace earshot {
namespace {

using enum VoiceFrame::Descriptor;

constexpr size_t kSize = 512, kHop = 160, kMelBands = 26;
constexpr double kBinHz = kVoiceRateHz / kSize;
constexpr size_t kShortestPeriod = 32, kLongestPeriod = 267;
constexpr double kLeastVoicedCorrelation = 0.55;
/// Far below hearing, in pascals squared; it keeps silence finite.
constexpr double kFloor = 1e-14;

double powerDb(double power) { return 10 * std::log10(power + kFloor); }

ConstSamples between(ConstSamples bins, double lowHz, double highHz) {
  const auto bin = [](double hz) { return static_cast<size_t>(std::lround(hz / kBinHz)); };
  return bins.first(std::min(bin(highHz), bins.size())).subspan(bin(lowHz));
}

double totalDb(ConstSamples bins) {
  return powerDb(std::accumulate(bins.begin(), bins.end(), 0.0));
}

double slopeDbPerKhz(ConstSamples bins) {
  double product = 0, squares = 0;
  for (size_t k = 0; k < bins.size(); ++k) {
    const double khz =
        (static_cast<double>(2 * k + 1) - static_cast<double>(bins.size())) * kBinHz / 2000;
    product += khz * powerDb(bins[k]);
    squares += khz * khz;
  }
  return product / squares;
}

struct Peak {
  double at, height;
};

/// The top of the parabola through a peak and its neighbours.
Peak refined(ConstSamples y, size_t i) {
  const double offset = (y[i - 1] - y[i + 1]) / (2.0 * (y[i - 1] - 2.0 * y[i] + y[i + 1]));
  return {static_cast<double>(i) + offset, y[i] - (y[i - 1] - y[i + 1]) * offset / 4};
}

bool isPeak(ConstSamples y, size_t i) { return y[i] > y[i - 1] && y[i] >= y[i + 1]; }

/// The lag and height of the first autocorrelation peak that is nearly as high as any.
Peak periodOf(const float* x) {
  Signal likeness(kLongestPeriod + 2);
  const double own = dot(x, x, kSize);
  for (size_t lag = kShortestPeriod - 1; lag < likeness.size(); ++lag) {
    const double scale = std::sqrt(own * dot(x + lag, x + lag, kSize)) + kFloor;
    likeness[lag] = static_cast<float>(dot(x, x + lag, kSize) / scale);
  }
  Peak best{};
  for (size_t lag = kShortestPeriod; lag <= kLongestPeriod; ++lag) {
    if (isPeak(likeness, lag) && 0.9 * refined(likeness, lag).height > best.height)
      best = refined(likeness, lag);
  }
  return best;
}

/// The first three peaks of the model's spectrum above 200 Hz.
void findFormants(const AllPoleModel& model, VoiceFrame& frame) {
  Signal taps(kSize), levels(kSize / 2);
  for (size_t i = 0; i <= model.order; ++i) taps[i] = static_cast<float>(model.filter[i]);
  Spectrum inverse(kSize);
  RealFft::shared(kSize).forward(taps, inverse);
  for (size_t k = 0; k < levels.size(); k += kLanes)
    store(&levels[k], -log2(inverse.power(k) + 1e-20F));
  size_t formant = kFormant1Hz;
  for (size_t k = 7; k + 1 < levels.size() && formant <= kFormant3Hz; ++k) {
    if (isPeak(levels, k)) frame.values[formant++] = kBinHz * refined(levels, k).at;
  }
}

/// `roots` holds the last frame's, and gets this one's.
void describeSpectrum(ConstSamples bins, ConstSamples mels, Samples roots, VoiceFrame& frame) {
  auto& values = frame.values;
  const double before = energy(roots);
  for (size_t band = 0; band < kMelBands; ++band) {
    const double root = std::cbrt(mels[band] * dbToGain(2 * kPascalDbSpl));
    values[kLoudness] += root;
    values[kFlux] += (root - roots[band]) * (root - roots[band]);
    roots[band] = static_cast<float>(root);
    const double angle = kPi * (static_cast<double>(band) + 0.5) / kMelBands;
    for (size_t n = 1; n <= 4; ++n) {
      values[kMfcc1 + n - 1] +=
          powerDb(mels[band]) * std::cos(static_cast<double>(n) * angle) * 2 / kMelBands;
    }
  }
  values[kFlux] /= (before + energy(roots)) / 2 + kFloor;
  values[kAlphaRatioDb] = totalDb(between(bins, 50, 1000)) - totalDb(between(bins, 1000, 5000));
  values[kHammarbergDb] =
      powerDb(peak(between(bins, 0, 2000))) - powerDb(peak(between(bins, 2000, 5000)));
  values[kLowSlopeDbPerKhz] = slopeDbPerKhz(between(bins, 0, 500));
  values[kMiddleSlopeDbPerKhz] = slopeDbPerKhz(between(bins, 500, 1500));
}

/// The frame has its formants already.
void describeVoice(ConstSamples bins, Peak period, VoiceFrame& frame) {
  auto& values = frame.values;
  const double pitchHz = kVoiceRateHz / period.at, periodic = std::min(period.height, 0.9999);
  const auto harmonicDb = [&](double hz) {
    return totalDb(between(bins, std::max(0.0, hz - pitchHz / 2), hz + pitchHz / 2));
  };
  values[kPitchSemitones] = 12 * std::log2(pitchHz / 27.5);
  values[kHarmonicsToNoiseDb] = powerDb(periodic / (1 - periodic));
  values[kH1H2Db] = harmonicDb(pitchHz) - harmonicDb(2 * pitchHz);
  values[kH1A3Db] = harmonicDb(pitchHz) - harmonicDb(values[kFormant3Hz]);
}

}  // namespace

std::vector<VoiceFrame> voiceFrames(ConstSamples pascals) {
  std::array<double, kMelBands> centresHz{};
  for (size_t band = 0; band < kMelBands; ++band)
    centresHz[band] = 780 * std::pow(10.0, static_cast<double>(band) / (kMelBands - 1)) - 700;
  BandPower bands(kVoiceRateHz, kSize, centresHz);
  LinearPrediction modelOf(hann(kSize, 0.5), kMostPoles);
  Signal bins(Spectrum(kSize).size()), mels(kMelBands), roots(kMelBands), emphasised(kSize);

  std::vector<VoiceFrame> frames;
  double lastPeriod = 0, lastDb = 0;
  for (size_t start = 0; start + kSize + kLongestPeriod + 1 < pascals.size(); start += kHop) {
    const float* x = &pascals[start];
    const Spectrum& spectrum = bands.spectrumOf({x, kSize});
    for (size_t k = 0; k < bins.size(); k += kLanes) store(&bins[k], spectrum.power(k));
    bands.pool(bins, mels);
    const bool wasVoiced = !frames.empty() && frames.back().voiced();
    VoiceFrame& frame = frames.emplace_back();
    describeSpectrum(bins, mels, roots, frame);

    const Peak period = periodOf(x);
    if (period.height < kLeastVoicedCorrelation) continue;
    for (size_t t = 0; t < kSize; ++t) emphasised[t] = x[t + 1] - 0.97F * x[t];
    findFormants(modelOf(emphasised.data()), frame);
    describeVoice(bins, period, frame);
    const double db = totalDb(bins);
    if (wasVoiced) {
      frame.values[kJitterPercent] = 100 * std::abs(period.at - lastPeriod) / period.at;
      frame.values[kShimmerDb] = std::abs(db - lastDb);
    }
    lastPeriod = period.at;
    lastDb = db;
  }
  return frames;
}

}  // namespace earshot
