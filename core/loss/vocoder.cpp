#include "loss/vocoder.h"

namespace earshot {
namespace {

constexpr double kLowestHz = 200, kHighestHz = 7500;
constexpr double kEnvelopeHz = 160;

/// The edges are evenly spaced along the cochlea.
double edgeHz(double position) {
  const double offsetHz = 1 / 0.00437;
  return (kLowestHz + offsetHz) * std::pow((kHighestHz + offsetHz) / (kLowestHz + offsetHz),
                                           position / Vocoder::kChannels) -
         offsetHz;
}

double noiseRms(std::complex<double> pole) {
  constexpr int kPoints = 2048;
  double power = 0;
  for (int i = 0; i < kPoints; ++i)
    power += std::pow(
        std::norm(RealGammatone::sectionResponse(pole, std::polar(1.0, kPi * (i + 0.5) / kPoints))),
        4);
  // Uniform noise has a power of a third.
  return std::sqrt(power / kPoints / 3);
}

}  // namespace

Vocoder::Vocoder(double rateHz, std::uint32_t seed) : noise_(seed) {
  for (size_t channel = 0; channel < kChannels; ++channel) {
    const auto position = static_cast<double>(channel);
    const auto pole =
        gammatonePole(edgeHz(position + 0.5), edgeHz(position + 1) - edgeHz(position), rateHz);
    Group& group = groups_[channel / kLanes];
    group.analysis.setPole(channel % kLanes, pole);
    group.carrier.setPole(channel % kLanes, pole);
    group.smoothing = Biquad(BiquadDesign::firstOrderLowPass(kEnvelopeHz, rateHz));
    group.scale[channel % kLanes] =
        static_cast<float>(Gammatone::envelopeScale(pole) / std::numbers::sqrt2 / noiseRms(pole));
  }
}

void Vocoder::process(Samples block) noexcept {
  for (size_t t = 0; t < block.size(); ++t) {
    Vec total{};
    for (Group& group : groups_) {
      group.analysis.analytic(splat(block[t]));
      const Vec carrier = group.carrier(Vec{noise_(), noise_(), noise_(), noise_()}).back();
      total += group.scale * group.smoothing(group.analysis.envelope()) * carrier;
      if (t % 8 == 0) {
        group.analysis.flush();
        group.smoothing.flush();
      }
    }
    block[t] = sum(total);
  }
}

}  // namespace earshot
