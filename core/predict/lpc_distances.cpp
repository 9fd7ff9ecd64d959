#include "predict/lpc_distances.h"

#include "predict/linear_prediction.h"
#include "predict/speech_frames.h"

namespace earshot {
namespace {

std::optional<double> meanDistance(ConstSamples reference, ConstSamples processed, double rateHz,
                                   double (*distance)(const AllPoleModel&, const AllPoleModel&)) {
  const SpeechFrames frames(reference.size(), rateHz);
  LinearPrediction modelOf(frames.window(), rateHz < 10000 ? 10 : kMostPoles);
  return frames.mean(reference, kKeptShare, [&](size_t start) {
    return distance(modelOf(&reference[start]), modelOf(&processed[start]));
  });
}

}  // namespace

std::optional<double> llr(ConstSamples reference, ConstSamples processed, double rateHz) {
  return meanDistance(
      reference, processed, rateHz, [](const AllPoleModel& x, const AllPoleModel& y) {
        constexpr double kMost = 2;
        return y.error > 0 ? std::min(std::log(x.errorUnder(y) / x.error), kMost) : kMost;
      });
}

std::optional<double> isd(ConstSamples reference, ConstSamples processed, double rateHz) {
  return meanDistance(
      reference, processed, rateHz, [](const AllPoleModel& x, const AllPoleModel& y) {
        constexpr double kMost = 100;
        if (y.error == 0) return kMost;
        return std::min(x.errorUnder(y) / y.error + std::log(y.error / x.error) - 1, kMost);
      });
}

std::optional<double> lar(ConstSamples reference, ConstSamples processed, double rateHz) {
  return meanDistance(reference, processed, rateHz,
                      [](const AllPoleModel& x, const AllPoleModel& y) {
                        double total = 0;
                        for (size_t i = 1; i <= x.order; ++i) {
                          const double a = x.reflection[i], b = y.reflection[i];
                          total += std::pow(std::log((1 + a) * (1 - b) / ((1 - a) * (1 + b))), 2);
                        }
                        return std::sqrt(total / static_cast<double>(x.order));
                      });
}

}  // namespace earshot
