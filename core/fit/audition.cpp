#include "fit/audition.h"

#include <numeric>
#include <utility>

#include "aid/hearing_aid.h"
#include "dsp/resampler.h"
#include "fit/prescriptions.h"
#include "predict/haspi.h"
#include "predict/stoi.h"

namespace earshot {
namespace {

using Parameters = FittingSpace::Parameters;

double aWeightedDb(ConstSamples pascals) {
  return weightedLevel(spectrogramOf(pascals), aWeightingDb).number();
}

double estoiOf(ConstSamples clean, ConstSamples output) {
  const auto toStoi = Resampler::latest(kFitRateHz, kStoiRateHz, {.zeroCrossings = 8});
  return estoi(toStoi(clean), toStoi(output)).value_or(0);
}

/// In whole blocks, with the delay removed.
Signal throughAid(ConstSamples heard, const EarFitting& fitting) {
  const size_t blockFrames = Timing(kFitRateHz).blockFrames;
  HearingAid aid(kFitRateHz, blockFrames);
  aid.restart(AidDesign::of(fitting, {}, kFitRateHz, blockFrames));
  Signal x = excerpt(heard, 0, roundUp(heard.size(), blockFrames)), block(blockFrames);
  for (size_t start = 0; start < x.size(); start += blockFrames) {
    std::copy_n(&x[start], blockFrames, block.begin());
    aid.process(block);
    std::ranges::copy(block, &x[start]);
  }
  return excerpt(x, static_cast<std::ptrdiff_t>(aid.delayFrames()), x.size());
}

}  // namespace

Audition::Audition(Audiogram audiogram)
    : audiogram_(std::move(audiogram)), model_(Timing(kFitRateHz)) {
  model_.prepare(classify(audiogram_.sensorineural()));
}

Signal Audition::simulated(ConstSamples heard, const EarFitting& fitting) const {
  const Timing timing(kFitRateHz);
  Simulator simulator(timing);
  simulator.restart(model_, EarLoss::of(audiogram_, timing.rateHz));
  Signal x = throughAid(heard, fitting);
  for (size_t start = 0; start < x.size(); start += timing.blockFrames)
    simulator.process(Samples(x).subspan(start, timing.blockFrames));
  return excerpt(x, static_cast<std::ptrdiff_t>(timing.delayFrames), heard.size());
}

double Audition::simulatedDb(ConstSamples heard, const EarFitting& fitting) const {
  return aWeightedDb(simulated(heard, fitting));
}

Audition::Case Audition::caseOf(Signal clean, Signal heard, const EarFitting& prescription) const {
  const Signal output = simulated(heard, prescription);
  const double db = aWeightedDb(output), limitDb = std::max(aWeightedDb(heard), db);
  const double index = clean.empty() || prescription.compression ? 0 : estoiOf(clean, output);
  return {std::move(clean), std::move(heard), limitDb, db, index};
}

/// Turns the gains down by the least amount that bisection finds.
Parameters Audition::quietEnough(const FittingSpace& space, const Case& sound,
                                 const Parameters& parameters) const {
  constexpr double kSlackDb = 1;
  constexpr int kHalvings = 4;
  constexpr float kFinestDb = 0.25F;
  const auto cutBy = [&](float db) {
    Parameters cut = parameters;
    for (size_t i = 0; i < FittingSpace::kPoints; ++i) cut[i] -= db;
    return space.constrained(cut);
  };
  const auto tooLoudAfter = [&](float db) {
    return simulatedDb(sound.heard, space.fittingAt(cutBy(db))) > sound.limitDb + kSlackDb;
  };
  float tooLittleDb = 0, enoughDb = 0;
  while (enoughDb < kMostGainDb && tooLoudAfter(enoughDb))
    tooLittleDb = std::exchange(enoughDb, 2 * enoughDb + kFinestDb);
  for (int i = 0; i < kHalvings && enoughDb - tooLittleDb > kFinestDb; ++i) {
    const float middleDb = (tooLittleDb + enoughDb) / 2;
    (tooLoudAfter(middleDb) ? tooLittleDb : enoughDb) = middleDb;
  }
  return cutBy(enoughDb);
}

std::vector<double> Audition::scores(std::span<const Case> cases, const EarFitting& fitting) const {
  std::vector<double> result;
  for (const Case& sound : cases) {
    if (sound.clean.empty()) continue;
    result.push_back(haspi(sound.clean, throughAid(sound.heard, fitting), audiogram_).value_or(0));
  }
  return result;
}

double Audition::estoiGained(std::span<const Case> cases, const EarFitting& fitting) const {
  double total = 0;
  for (const Case& sound : cases) {
    if (sound.clean.empty()) continue;
    total += estoiOf(sound.clean, simulated(sound.heard, fitting)) - sound.prescribedEstoi;
  }
  return total;
}

std::optional<Parameters> Audition::choose(const FittingSpace& space, std::span<const Case> cases,
                                           const Parameters& optimised, bool compressive) const {
  // HASPI of a few seconds of speech is this uncertain, so a smaller fall in one case is no veto.
  constexpr double kTolerance = 0.08;
  // A departure that gains next to nothing here is as likely to harm other talkers as to help.
  constexpr double kLeastGain = 0.01;
  const std::vector<double> prescribed = scores(cases, space.prescription());
  for (const float share : {1.0F, 0.5F, 0.25F}) {
    Parameters candidate{};
    for (size_t i = 0; i < candidate.size(); ++i)
      candidate[i] = std::lerp(space.start()[i], optimised[i], share);
    for (const Case& sound : cases) candidate = quietEnough(space, sound, candidate);
    const EarFitting fitting = space.fittingAt(candidate);
    std::vector<double> gains = scores(cases, fitting);
    std::ranges::transform(gains, prescribed, gains.begin(), std::minus{});
    const double worst = std::ranges::min(gains);
    if (std::accumulate(gains.begin(), gains.end(), 0.0) < kLeastGain) {
      // If it does no harm either, a part of it would only gain less.
      if (worst > -kLeastGain) break;
    } else if (compressive || (worst > -kTolerance && estoiGained(cases, fitting) >= 0)) {
      return candidate;
    }
  }
  return std::nullopt;
}

}  // namespace earshot
