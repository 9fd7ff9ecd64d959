// DHASP (Tu 2023): fits one ear's gains by gradient descent through a model of that ear.
//
//   Dhasp optimiser(objectives()[0], audiogram, sounds, speed);
//   while (optimiser.step()) show(optimiser.fitting());
#pragma once

#include "fit/adam.h"
#include "fit/audition.h"

namespace earshot {

class Dhasp {
 public:
  /// Speech at 65 dB SPL, alone and as it reaches the aid's amplifier: in quiet, in noise, or
  /// after a denoiser. In pascals at `kFitRateHz`, of one length, at least a second long.
  struct Sound {
    Signal clean, heard;
  };

  using Parameters = FittingSpace::Parameters;
  static constexpr size_t kSteps = 30;

  /// Only the attack and release of `speed` are read.
  Dhasp(const Objective& objective, const Audiogram& audiogram, const std::vector<Sound>& sounds,
        const Compression& speed);

  /// Returns false once the fitting is final.
  bool step();
  /// Six gains only approximate a prescription, so where that is best, this is the real one.
  EarFitting fitting() const {
    return keepsPrescription_ ? space_.prescription() : space_.fittingAt(parameters_);
  }

  const Parameters& parameters() const { return parameters_; }

  /// The loss on one of the sounds at one of the levels, and its gradient.
  double evaluate(size_t index, const Parameters& parameters, Parameters& gradient) const;

  /// How far that sound, after the aid and the loss, is over its limit in dB(A), and the gradient.
  double excessLoudness(size_t index, const Parameters& parameters, Parameters& gradient) const;

 private:
  /// One of `cases_`, as the differentiable model sees it.
  struct Condition {
    Tensor power, softness, loudness;
    Loss loss;
    /// How far the model reads under the simulator.
    double shortfallDb = 0;
  };

  void addCase(Signal clean, Signal heard, const Audiogram& audiogram);
  void addSteering(Condition& condition, ConstSamples heard) const;
  Tensor aided(const Condition& condition, const Tensor& parameters) const;
  Tensor restraint(const Tensor& parameters) const;
  void stepWithinLimits(const Parameters& gradient, float pace);
  void calibrate(Condition& condition, double simulatedDb) const;

  Objective objective_;
  FittingSpace space_;
  Audition audition_;
  SpectralLoss simulate_;
  std::vector<Audition::Case> cases_;
  std::vector<Condition> conditions_;
  Parameters parameters_, lastMove_{};
  Adam<FittingSpace::kSize> adam_;
  size_t steps_ = 0;
  bool keepsPrescription_ = false;
};

}  // namespace earshot
