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

/// Of the carriers, from their impulse responses, which have died away after 30 ms.
Vec noiseRms(RealGammatone filter, double rateHz) {
  Vec energy{};
  for (size_t t = 0, end = framesIn(0.03, rateHz); t < end; ++t) {
    const Vec y = filter(splat(t == 0 ? 1 : 0)).back();
    energy += y * y;
    if (t % 8 == 0) filter.flush();
  }
  // Uniform noise has a power of a third.
  return sqrt(energy / 3.0F);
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
        static_cast<float>(Gammatone::envelopeScale(pole) / std::numbers::sqrt2);
  }
  for (Group& group : groups_) group.scale /= noiseRms(group.carrier, rateHz);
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
