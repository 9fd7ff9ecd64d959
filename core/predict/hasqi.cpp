#include "predict/hasqi.h"

#include <algorithm>
#include <numeric>

#include "dsp/moments.h"
#include "dsp/window.h"
#include "predict/cepstra.h"
#include "predict/fine_structure.h"

namespace earshot {
namespace {

using Segments = std::vector<FineStructure::Segment>;
using BandValues = std::array<double, kEarBands>;

constexpr size_t kLeastSegments = 31;

struct Features {
  double cepstralCorrelation;
  Segments segments;
  EarModel::Spectra spectra;
};

Features featuresOf(const EarModel& ear) {
  const size_t count = ear.samples() / kSegmentStep;
  Signal window = hann(2 * kSegmentStep, 0.5);
  scale(window, 1.0 / kSegmentStep);
  Cepstra cepstra(count, kSegmentStep, window);
  FineStructure fine(count);
  const auto spectra = ear.run([&](const HeardBands& bands) {
    cepstra.add(bands);
    fine.add(bands);
  });
  double total = 0;
  if (cepstra.keepAudible() > 1) {
    for (size_t n = 0; n < kCepstralCoefficients; ++n) {
      // An ear that hears nothing still has the model's floor, whose ripples mean nothing.
      if (peak(cepstra.processed[n]) > 1e-6F)
        total += std::abs(Moments::of(cepstra.reference[n], cepstra.processed[n]).correlation());
    }
  }
  return {total / kCepstralCoefficients, std::move(fine).audibleSegments(), spectra};
}

/// Each band's total covariance over the segments in which it is audible, and their number.
struct BandSums {
  explicit BandSums(const Segments& segments) {
    for (const auto& segment : segments) {
      for (size_t band = 0; band < kEarBands; ++band) {
        if (segment.db[band] <= kAudibleDb) continue;
        covariance[band] += segment.covariance[band];
        ++count[band];
      }
    }
  }

  BandValues covariance{}, count{};
};

/// The mean covariance, less weighted above 3.5 kHz, where the nerve no longer follows the
/// waveform.
double synchrony(const Segments& segments) {
  const BandSums sums(segments);
  double total = 0, weights = 0;
  for (size_t band = 0; band < kEarBands; ++band) {
    const double weight = 1 / std::sqrt(1 + std::pow(earBandCentreHz(band) / 3500, 10));
    total += weight * sums.covariance[band];
    weights += weight * sums.count[band];
  }
  return weights > 0 ? total / weights : 0;
}

double deviation(std::span<const double> x) {
  const auto n = static_cast<double>(x.size());
  const double mean = std::accumulate(x.begin(), x.end(), 0.0) / n;
  const double meanSquare = std::inner_product(x.begin(), x.end(), x.begin(), 0.0) / n;
  return std::sqrt(std::max(meanSquare - mean * mean, 0.0));
}

/// From the differences between the long-term spectra, and between their slopes.
double linearFactor(EarModel::Spectra spectra) {
  for (BandValues* levels : {&spectra.reference, &spectra.processed}) {
    std::ranges::transform(*levels, levels->begin(), dbToGain);
    const double total = std::accumulate(levels->begin(), levels->end(), 0.0);
    for (double& level : *levels) level *= kEarBands / total;
  }
  BandValues gaps{}, slopes{};
  std::ranges::transform(spectra.reference, spectra.processed, gaps.begin(), std::minus{});
  std::adjacent_difference(gaps.begin(), gaps.end(), slopes.begin());
  return 0.579 * std::max(1 - deviation(gaps) / 2.5, 0.0) +
         0.421 * std::max(1 - deviation(std::span(slopes).subspan(1)), 0.0);
}

/// The mean over the bands of the covariance in the loudest third of the segments. The index finds
/// that third from a histogram of half-decibel bins, and starts it in the middle of one.
double loudCovariance(Segments segments) {
  constexpr double kBinDb = 0.5;
  std::vector<double> levels(segments.size());
  std::ranges::transform(segments, levels.begin(), &FineStructure::Segment::loudnessDb);
  std::ranges::sort(levels);
  const auto rank = static_cast<size_t>(std::ceil(0.667 * static_cast<double>(levels.size()))) - 1;
  const double edgeDb =
      levels.front() + kBinDb * (std::round((levels[rank] - levels.front()) / kBinDb) - 1);
  std::erase_if(segments, [edgeDb](const auto& segment) { return segment.loudnessDb() < edgeDb; });

  const BandSums sums(segments);
  double total = 0, bands = 0;
  for (size_t band = 0; band < kEarBands; ++band) {
    if (sums.count[band] == 0) continue;
    total += sums.covariance[band] / sums.count[band];
    ++bands;
  }
  return total / bands;
}

}  // namespace

std::array<double, 3> hasqi(ConstSamples reference, ConstSamples processed,
                            const Audiogram& audiogram) {
  const auto [correlation, segments, spectra] = featuresOf(
      EarModel(reference, processed, audiogram, {.forQuality = true, .withFineStructure = true}));
  const double linear = linearFactor(spectra);
  const double nonlinear = correlation * correlation * synchrony(segments);
  return {linear * nonlinear, linear, nonlinear};
}

std::optional<double> haspiVersion1(ConstSamples reference, ConstSamples processed,
                                    const Audiogram& audiogram) {
  Features features =
      featuresOf(EarModel(reference, processed, audiogram, {.withFineStructure = true}));
  if (features.segments.size() < kLeastSegments) return std::nullopt;
  const double logit = -9.047 + 14.816 * features.cepstralCorrelation +
                       4.616 * loudCovariance(std::move(features.segments));
  return 1 / (1 + std::exp(-logit));
}

}  // namespace earshot
