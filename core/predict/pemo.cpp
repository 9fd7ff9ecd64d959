#include "predict/pemo.h"

#include "listener/level.h"
#include "predict/hair_cells.h"

namespace earshot {
namespace {

constexpr size_t kLoopStep = 4;
constexpr double kLoopRateHz = double{kPemoRateHz} / kLoopStep;
/// Inside the model an amplitude of 1 is the top of its range, and `kThreshold` the bottom.
constexpr double kRangeDb = 100;
constexpr float kThreshold = 1e-5F;

/// Band 9 is at 1 kHz.
double bandHz(size_t band) { return hzAtCam(camAt(1000) + static_cast<double>(band) - 9); }

float stepOf(double seconds) {
  return static_cast<float>(-std::expm1(-1 / (seconds * kLoopRateHz)));
}

}  // namespace

PemoBands::PemoBands(size_t firstBand, const Audiogram& audiogram, double gain)
    : filters_(kPemoRateHz, gain / dbSplToPascals(kRangeDb),
               [firstBand](size_t lane) { return bandHz(firstBand + lane); }),
      followsWaveform_(bandHz(firstBand) < 3500),
      hairCellStep_(stepOf(1 / (2 * kPi * 1000))) {
  for (size_t lane = 0; lane < kLanes; ++lane) {
    const double hz = bandHz(firstBand + lane), outerDb = mooreOuterLossDb(audiogram, hz);
    const double lossDb = std::max(audiogram.at(hz), 0.0);
    attenuation_[lane] = static_cast<float>(dbToGain(outerDb - lossDb));
    // What is `outerDb` above the normal threshold comes out at it, and the top of the range stays.
    expansion_[lane] = static_cast<float>(outerDb / (kRangeDb - outerDb));
    impaired_ |= lossDb > 0;
  }
  constexpr std::array<double, kLoops> kSeconds{0.005, 0.05, 0.129, 0.253, 0.5};
  float resting = kThreshold;
  for (size_t loop = 0; loop < kLoops; ++loop) {
    loopSteps_[loop] = stepOf(kSeconds[loop]);
    resting = restingDivisors_[loop] = std::sqrt(resting);
    divisors_[loop] = splat(resting);
  }
}

inline Vec PemoBands::rectified(const float* x) noexcept {
  Vec total{};
  ComplexVec band{};
#pragma GCC unroll 4
  for (size_t t = 0; t < kLoopStep; ++t) {
    band = filters_(x[t]);
    total += max(band.re, Vec{});
  }
  // A high carrier's harmonics would alias, and the low-pass leaves only their mean.
  return followsWaveform_ ? total * (1.0F / kLoopStep) : abs(band) * std::numbers::inv_pi_v<float>;
}

Vec PemoBands::next(const float* x) noexcept {
  Vec total{};
  for (size_t t = 0; t < kStep; t += kLoopStep) {
    Vec level = hairCell_ += hairCellStep_ * (rectified(x + t) - hairCell_);
    if (impaired_) {
      level = max(attenuation_ * level, splat(kThreshold));
      level *= exp2(expansion_ * min(log2(level), Vec{}));
    }
    level = max(level, splat(kThreshold));
#pragma GCC unroll 5
    for (size_t loop = 0; loop < kLoops; ++loop) {
      Vec& divisor = divisors_[loop];
      level /= divisor;
      divisor = max(divisor + loopSteps_[loop] * (level - divisor), splat(restingDivisors_[loop]));
    }
    total += level - restingDivisors_.back();
  }
  filters_.flush();
  hairCell_ = flushed(hairCell_);
  return total * (static_cast<float>(kRangeDb * kLoopStep / kStep) / (1 - restingDivisors_.back()));
}

}  // namespace earshot
