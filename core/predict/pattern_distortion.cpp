#include "predict/pattern_distortion.h"

#include "dsp/frame_spectra.h"
#include "dsp/moments.h"
#include "listener/level.h"
#include "predict/excitation.h"
#include "predict/loudness.h"

namespace earshot {
namespace {

constexpr double kStepCam = 0.5;

Audiogram normalEar() { return {{1000}, {0}}; }

double gainFor(ConstSamples x, double dbSpl) {
  const double level = std::sqrt(energy(x) / static_cast<double>(x.size()));
  return level > 0 ? dbSplToPascals(dbSpl) / level : 0;
}

/// The long-term pattern under sharpened filters, at a loudness level of 86.4 phons, in dB.
Signal sharpPattern(ConstSamples x, size_t size, const ExcitationModel& normal,
                    const ExcitationModel& sharp) {
  constexpr double kSones = 25.2, kFloorDb = 32;
  const Signal spectrum = longTermSpectrum(x, size);
  double gain = std::pow(gainFor(x, 65), 2);
  // Loudness grows as about the fourth root of power.
  for (int step = 0; step < 4; ++step) {
    const double sones = dioticSones(normal.specificLoudness(spectrum, gain), kStepCam);
    gain *= std::min(std::pow(kSones / (sones + 1e-9), 4), 1e3);
  }
  Signal pattern = sharp.excitation(spectrum, gain);
  for (float& level : pattern)
    level = static_cast<float>(std::max(10 * std::log10(level + 1e-9), kFloorDb));
  return pattern;
}

double deviation(ConstSamples x) {
  const Moments sums = Moments::of(x, x);
  return std::sqrt(std::max(sums.xx - sums.x * sums.x / sums.count, 0.0) / (sums.count - 1));
}

}  // namespace

double lpd(ConstSamples reference, ConstSamples processed) {
  constexpr size_t kFrame = 256;
  constexpr double kLevelDbSpl = 79;
  const ExcitationModel ear({double{kLpdRateHz} / kFrame, kFrame / 2, 3, 26.5, kStepCam},
                            normalEar());
  FrameSpectra x(reference, meanSquareWindow(kFrame), kFrame, gainFor(reference, kLevelDbSpl));
  FrameSpectra y(processed, meanSquareWindow(kFrame), kFrame, gainFor(processed, kLevelDbSpl));
  double difference = 0, total = 1e-30;
  for (size_t start = 0; start + kFrame <= reference.size(); start += kFrame / 2) {
    Signal pattern = ear.specificLoudness(x.powerAt(start));
    total += energy(pattern);
    addAlong(pattern, ear.specificLoudness(y.powerAt(start)), -1, -1);
    difference += energy(pattern);
  }
  return std::sqrt(difference / total);
}

double linearDistortion(ConstSamples reference, ConstSamples processed, double rateHz) {
  const size_t size = RealFft::sizeNear(0.128 * rateHz);
  ExcitationModel::Params params{rateHz / static_cast<double>(size), size / 2, 1, 40, kStepCam};
  const ExcitationModel normal(params, normalEar());
  params.sharpening = 1.5;
  const ExcitationModel sharp(params, normalEar());
  Signal gaps = sharpPattern(processed, size, normal, sharp);
  addAlong(gaps, sharpPattern(reference, size, normal, sharp), -1, -1);

  Signal levels(gaps.size()), slopes(gaps.size() - 1);
  for (size_t i = 0; i < slopes.size(); ++i) {
    const double cam = params.firstCam + kStepCam * static_cast<double>(i);
    // Speech has nothing to lose below 110 Hz or above 11 kHz.
    if (cam < 4 || cam > 36) continue;
    const auto weight = static_cast<float>(1 - 0.5 * std::max(cam - 17.5, 0.0) / 46);
    levels[i] = weight * std::abs(gaps[i]);
    slopes[i] = weight * std::abs(gaps[i + 1] - gaps[i]);
  }
  return 0.4 * deviation(levels) + 0.6 * deviation(slopes);
}

}  // namespace earshot
