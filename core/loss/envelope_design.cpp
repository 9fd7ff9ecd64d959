#include "loss/envelope_design.h"

#include <algorithm>

#include "dsp/gammatone.h"
#include "dsp/matrix.h"

namespace earshot {
namespace {

using Complex = std::complex<double>;

/// The model's low-pass filter is elliptic: 0.25 dB of ripple, 35 dB of rejection.
constexpr double kEllipticPole = 1.45700, kEllipticQ = 0.81855, kEllipticZero = 10.76985;
constexpr double kEllipticFloor = 0.0177828;

constexpr double kWantedAheadSeconds = 0.004;
/// In a section's time constants. With more, the mixture lets in too much of the other bands.
constexpr double kMostLead = 1.35;
constexpr double kLowUnderHz = 150, kLowestUnderHz = 90;
/// The lowest band has no view ahead, and needs a quicker filter than the model's to follow thumps.
constexpr double kCutoffErbs = 0.75, kLowestCutoffErbs = 1.3;

/// The impulse response t³e⁻ᵗ, brought forward by τ, is a sum of the sections' responses with
/// Poisson weights τᵏ/k!, where k counts back from the last. Returns the frames that this gains.
double mixSections(EnvelopeDesign& design, Complex pole, double wantedFrames) {
  const double constantFrames = RealGammatone::timeConstantFrames(pole);
  const double lead = std::clamp(wantedFrames / constantFrames, 0.0, kMostLead);
  const Complex section = RealGammatone::sectionResponse(pole, std::polar(1.0, -std::arg(pole)));
  Complex atCentre = 0;
  double weight = 1, weights = 0, moment = 0;
  for (size_t back = 0; back < design.mixture.size(); ++back) {
    const auto k = static_cast<double>(back);
    design.mixture[design.mixture.size() - 1 - back] = weight * std::pow(std::abs(section), k);
    atCentre += std::polar(weight, -k * std::arg(section));
    weights += weight;
    moment += weight * k;
    weight *= lead / (k + 1);
  }
  for (double& share : design.mixture) share /= std::abs(atCentre);
  return moment / weights * constantFrames;
}

/// The lowest bands see too little ahead to fit well at every rate. Slow changes count for most,
/// being the strongest; and so does ripple at the voice's pitch, which would turn into a rumble.
double lowBandWeight(double angle, double passed) {
  return (1 + 4 * std::max(0.0, 1 - passed)) / (angle + 0.02);
}

/// The taps that come closest, in least squares, to the model's two passes `aheadSteps` ago.
void fitBackwards(EnvelopeDesign& design, double aheadSteps, bool isLow) {
  constexpr double kSteadyWeight = 100;
  Matrix responses, wanted;
  // The frequencies lie closest together where the filter passes most.
  double angle = 0;
  while (angle < kPi) {
    const double width = 0.01 + angle / 20;
    const Complex delay = std::polar(1.0, -angle);
    const Complex forwards = design.forwards.response(delay);
    const double weight =
        (angle == 0 ? kSteadyWeight : 1) * (isLow ? lowBandWeight(angle, std::abs(forwards)) : 1);
    Complex tap = weight * std::sqrt(width) * forwards;
    const Complex both = tap * std::conj(forwards) * std::polar(1.0, -angle * aheadSteps);
    Row re, im;
    for (size_t age = 0; age < design.backwards.size(); ++age, tap *= delay) {
      re.push_back(tap.real());
      im.push_back(tap.imag());
    }
    responses.insert(responses.end(), {re, im});
    wanted.insert(wanted.end(), {Row{both.real()}, Row{both.imag()}});
    angle += width;
  }
  const Matrix columns = transposed(responses);
  std::ranges::copy(
      transposed(solve(product(columns, responses), product(columns, wanted))).front(),
      design.backwards.begin());
}

}  // namespace

EnvelopeDesign EnvelopeDesign::of(Complex pole, double aheadFrames, const Timing& timing) {
  const double centreHz = std::arg(pole) / (2 * kPi) * timing.rateHz;
  const auto stepFrames = static_cast<double>(timing.stepFrames());
  EnvelopeDesign design{};
  aheadFrames +=
      mixSections(design, pole,
                  centreHz < kEarlyUnderHz ? kWantedAheadSeconds * timing.rateHz - aheadFrames : 0);
  const double cutoffErbs = centreHz < kLowestUnderHz ? kLowestCutoffErbs : kCutoffErbs;
  design.forwards = BiquadDesign::fromAnalogue(
      {kEllipticFloor, 0, kEllipticFloor * kEllipticZero * kEllipticZero},
      {1, kEllipticPole / kEllipticQ, kEllipticPole * kEllipticPole},
      cutoffErbs * std::min(100.0, erbHz(centreHz)), timing.rateHz / stepFrames);
  // Averaging the rectified band down to the step rate takes one step.
  fitBackwards(design, aheadFrames / stepFrames - 1, centreHz < kLowUnderHz);
  return design;
}

}  // namespace earshot
