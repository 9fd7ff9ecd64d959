// Tries fittings on the real aid, simulator and HASPI, which DHASP's differentiable models only
// approximate. These have the last word on its result.
#pragma once

#include "fit/fitting_space.h"

namespace earshot {

class Audition {
 public:
  /// In pascals at `kFitRateHz`.
  struct Case {
    /// `clean` is empty where only the loudness is watched.
    Signal clean, heard;
    /// The most that the simulated output may reach, in dB(A).
    double limitDb = 0;
    /// With the prescription, after the loss. Only a linear fitting is held to its ESTOI.
    double prescribedDb = 0, prescribedEstoi = 0;
  };

  explicit Audition(Audiogram audiogram);

  const LossModel& model() const { return model_; }

  /// The level after the aid and the loss, in dB(A).
  double simulatedDb(ConstSamples heard, const EarFitting& fitting) const;

  /// Its limit is the louder of typical hearing and the prescription.
  Case caseOf(Signal clean, Signal heard, const EarFitting& prescription) const;

  /// The objectives approximate HASPI least well for profound losses. So the index itself chooses
  /// between `optimised` and fittings part of the way to it, each first turned down if it is too
  /// loud; or none, if the prescription is as good. A linear fitting must also keep the
  /// prescription's ESTOI. With a compressive one, one case may lose for another's gain.
  std::optional<FittingSpace::Parameters> choose(const FittingSpace& space,
                                                 std::span<const Case> cases,
                                                 const FittingSpace::Parameters& optimised,
                                                 bool compressive) const;

 private:
  /// After the aid and the loss, with their delays removed.
  Signal simulated(ConstSamples heard, const EarFitting& fitting) const;
  FittingSpace::Parameters quietEnough(const FittingSpace& space, const Case& sound,
                                       const FittingSpace::Parameters& parameters) const;
  std::vector<double> scores(std::span<const Case> cases, const EarFitting& fitting) const;
  double estoiGained(std::span<const Case> cases, const EarFitting& fitting) const;

  Audiogram audiogram_;
  LossModel model_;
};

}  // namespace earshot
