#include "predict/loudness.h"

#include "dsp/frame_spectra.h"
#include "dsp/interpolate.h"
#include "predict/excitation.h"

namespace earshot {
namespace {

constexpr double kStepCam = 0.25;

Signal smoothed(ConstSamples pattern) {
  const size_t n = pattern.size();
  Signal kernel(2 * n - 1), result(n);
  for (size_t i = 0; i < kernel.size(); ++i) {
    const double cams = (static_cast<double>(i) - static_cast<double>(n - 1)) * kStepCam;
    kernel[i] = std::abs(cams) > 18 ? 0 : static_cast<float>(std::exp(-std::pow(0.08 * cams, 2)));
  }
  for (size_t i = 0; i < n; ++i) result[i] = dot(pattern.data(), &kernel[n - 1 - i], n) + 1e-13F;
  return result;
}

/// The share of its loudness that an ear keeps, when the other's is `ratio` times its own.
double uninhibited(double ratio) {
  return (1 + std::pow(std::cosh(std::min(ratio, 100.0)), -1.5978)) / 2;
}

}  // namespace

double loudness(ConstSamples left, ConstSamples right, double rateHz, const Listener& listener) {
  const size_t size = RealFft::sizeNear(0.128 * rateHz);
  const double binHz = rateHz / static_cast<double>(size);
  const size_t bins = std::min(size / 2, roundUp(static_cast<size_t>(20000 / binHz), kLanes));
  const auto patternOf = [&](ConstSamples x, const Audiogram& ear) {
    return ExcitationModel({binHz, bins, 1.875, 38.875, kStepCam}, ear)
        .specificLoudness(longTermSpectrum(x, size));
  };
  const Signal a = patternOf(left, listener.left), b = patternOf(right, listener.right);
  const Signal aAround = smoothed(a), bAround = smoothed(b);
  double total = 0;
  for (size_t i = 0; i < a.size(); ++i)
    total +=
        a[i] * uninhibited(bAround[i] / aAround[i]) + b[i] * uninhibited(aAround[i] / bAround[i]);
  return total * kStepCam;
}

double phonsOf(double sones) {
  // ISO 532-2, table 5.
  static constexpr auto kSones = std::to_array<double>(
      {0.001, 0.004, 0.008, 0.01, 0.019, 0.031, 0.073, 0.146, 0.26, 0.43, 0.67, 1,   1.46, 2.09,
       2.96,  4.14,  5.77,  8.04, 11.2,  15.8,  22.7,  32.9,  47.7, 69.6, 102,  151, 225,  337.6});
  static constexpr auto kPhons =
      std::to_array<double>({0,  2.2, 4,  5,  7.5, 10, 15, 20, 25, 30,  35,  40,  45,  50,
                             55, 60,  65, 70, 75,  80, 85, 90, 95, 100, 105, 110, 115, 120});
  return interpolate(kSones, kPhons, sones, [](double x) { return std::log(x); });
}

double dioticSones(ConstSamples specificLoudness, double stepCam) {
  double total = 0;
  for (const float density : specificLoudness) total += density;
  return 2 * uninhibited(1) * total * stepCam;
}

}  // namespace earshot
