#include "predict/pemo_quality.h"

#include "dsp/moments.h"

namespace earshot {
namespace {

constexpr double kOutputHz = double{kPemoRateHz} / PemoBands::kStep;
/// From 350 Hz to 3.8 kHz.
constexpr size_t kFirstTelephoneBand = 2, kTelephoneBands = 19;

struct Modulation {
  double centreHz, widthHz;
};
/// A time constant of 20 ms.
constexpr std::array kLowPass{Modulation{0, 15.92}};
constexpr auto kFilterBank = std::to_array<Modulation>({{0, 5},
                                                        {5, 5},
                                                        {10, 5},
                                                        {16.67, 8.33},
                                                        {27.78, 13.89},
                                                        {46.3, 23.15},
                                                        {77.16, 38.58},
                                                        {128.6, 64.3}});

/// A first-order resonance. Above 10 Hz the ear loses the modulation's phase.
class ModulationFilter {
 public:
  explicit ModulationFilter(Modulation shape) : keepsPhase_(shape.centreHz <= 10) {
    const auto pole = gammatonePole(shape.centreHz, shape.widthHz / 2, kOutputHz);
    for (size_t lane = 0; lane < kLanes; ++lane) pole_.set(lane, pole);
    gain_ = static_cast<float>(1 - std::abs(pole));
  }

  Vec operator()(Vec x) noexcept {
    state_ = flushed(pole_ * state_ + ComplexVec{gain_ * x, Vec{}});
    return keepsPhase_ ? state_.re : abs(state_);
  }

 private:
  ComplexVec pole_{}, state_{};
  float gain_;
  bool keepsPhase_;
};

/// Sums a short run in single precision.
struct RunMoments {
  void add(Vec a, Vec b) {
    x += a;
    y += b;
    xx += a * a;
    yy += b * b;
    xy += a * b;
  }

  Moments lane(size_t i, size_t count) const {
    return {static_cast<double>(count), x[i], y[i], xx[i], yy[i], xy[i]};
  }

  Vec x{}, y{}, xx{}, yy{}, xy{};
};

/// One modulation filter's sums in each band: plain, and then asymmetric.
using BandMoments = std::array<std::vector<Moments>, 2>;

std::vector<BandMoments> compare(ConstSamples reference, ConstSamples processed,
                                 const Audiogram& audiogram, size_t firstBand, size_t bands,
                                 std::span<const Modulation> modulations) {
  constexpr size_t kRun = 128;
  const double gain = std::sqrt(energy(processed) / energy(reference));
  const size_t samples = reference.size() / PemoBands::kStep;
  const std::vector<Moments> none(bands);
  std::vector<BandMoments> sums(modulations.size(), {none, none});
  for (size_t first = 0; first < bands; first += kLanes) {
    PemoBands xEar(firstBand + first, audiogram, gain), yEar(firstBand + first, audiogram, 1);
    std::vector<ModulationFilter> xFilters(modulations.begin(), modulations.end());
    auto yFilters = xFilters;
    for (size_t start = 0; start < samples; start += kRun) {
      const size_t count = std::min(kRun, samples - start);
      std::array<Vec, kRun> x{}, y{};
      for (size_t t = 0; t < count; ++t)
        x[t] = xEar.next(&reference[(start + t) * PemoBands::kStep]);
      for (size_t t = 0; t < count; ++t)
        y[t] = yEar.next(&processed[(start + t) * PemoBands::kStep]);
      for (size_t m = 0; m < modulations.size(); ++m) {
        RunMoments plain, asymmetric;
        for (size_t t = 0; t < count; ++t) {
          const Vec a = xFilters[m](x[t]), b = yFilters[m](y[t]);
          plain.add(a, b);
          asymmetric.add(a, abs(b) < abs(a) ? (a + b) / 2 : b);
        }
        for (size_t lane = 0; lane < std::min(kLanes, bands - first); ++lane) {
          sums[m][0][first + lane].add(plain.lane(lane, count));
          sums[m][1][first + lane].add(asymmetric.lane(lane, count));
        }
      }
    }
  }
  return sums;
}

/// Each modulation filter's correlation over time and frequency, weighted by its share of the
/// processed sound's energy. The bands' weights rise from `lowestWeight` to 1.
std::array<double, 2> similarity(const std::vector<BandMoments>& sums, double lowestWeight = 1) {
  std::array<double, 2> result{};
  for (size_t variant = 0; variant < result.size(); ++variant) {
    double energies = 0, count = 0;
    for (const BandMoments& modulation : sums) {
      const std::vector<Moments>& bands = modulation[variant];
      Moments all;
      for (size_t b = 0; b < bands.size(); ++b) {
        all.add(bands[b],
                std::lerp(lowestWeight, 1.0,
                          static_cast<double>(b) / static_cast<double>(bands.size() - 1)));
      }
      result[variant] += all.yy * all.correlation();
      energies += all.yy;
      count = all.count;
    }
    // What is never heard is like nothing, though halving the differences would make it perfect.
    if (energies < 1e-6 * count) return {};
    result[variant] /= energies;
  }
  return result;
}

}  // namespace

std::array<double, 2> psm(ConstSamples reference, ConstSamples processed,
                          const Audiogram& audiogram) {
  return similarity(compare(reference, processed, audiogram, 0, kPemoBands, kLowPass));
}

std::array<double, 2> psmFilterBank(ConstSamples reference, ConstSamples processed,
                                    const Audiogram& audiogram) {
  return similarity(compare(reference, processed, audiogram, 0, kPemoBands, kFilterBank));
}

std::array<double, 4> qc(ConstSamples reference, ConstSamples processed,
                         const Audiogram& audiogram) {
  const auto sums =
      compare(reference, processed, audiogram, kFirstTelephoneBand, kTelephoneBands, kLowPass);
  const auto level = similarity(sums), rising = similarity(sums, 0.25);
  return {level[0], level[1], rising[0], rising[1]};
}

}  // namespace earshot
