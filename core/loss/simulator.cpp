#include "loss/simulator.h"

#include "dsp/interpolate.h"
#include "dsp/minimum_phase.h"
#include "loss/outer_ear.h"

namespace earshot {

EarLoss EarLoss::of(const Audiogram& audiogram, double rateHz) {
  const Audiogram cochlea = audiogram.sensorineural();
  EarLoss loss;
  loss.conduction = EqualiserDesign::of(audiogram.frequenciesHz, audiogram.conductionDb(), rateHz);
  loss.impaired = std::ranges::any_of(cochlea.levelsDbHl, [](double db) { return db != 0; });
  loss.lossClass = classify(cochlea);
  const auto bands = earshot::lossClass(loss.lossClass).bands;
  for (size_t i = 0; i < bands.size(); ++i) {
    // The model interpolates in hertz, not in octaves.
    loss.bandLossDb[i] = static_cast<float>(
        interpolate(cochlea.frequenciesHz, cochlea.levelsDbHl, bands[i].centreHz));
  }
  return loss;
}

void LossModel::prepare(size_t index) {
  Filters& filters = filters_[index];
  if (!filters.bands.empty()) return;
  const LossClass& degree = lossClass(index);
  size_t budgetFrames = timing_.delayFrames;
  if (degree.lowerWidening > 1) {
    filters.smearing.emplace(timing_, degree.lowerWidening, degree.upperWidening);
    budgetFrames -= timing_.smearingDelayFrames();
  }
  filters.bands = designBands(degree, timing_, budgetFrames);
  const auto correctionDb = sumCorrectionDb(degree, filters.bands, timing_.rateHz);
  filters.toCochlea = minimumPhaseFir(fieldToCochleaDb, timing_.rateHz, timing_.toCochleaTaps());
  filters.toField =
      minimumPhaseFir([&](double hz) { return cochleaToFieldDb(hz) + correctionDb(hz); },
                      timing_.rateHz, timing_.toFieldTaps());
}

Simulator::Simulator(const Timing& timing)
    : delayFrames_(timing.delayFrames),
      conduction_(timing.rateHz, timing.blockFrames),
      toCochlea_(timing.blockFrames, timing.toCochleaTaps()),
      smearing_(timing),
      recruitment_(timing),
      toField_(timing.blockFrames, timing.toFieldTaps()),
      bypass_(timing.blockFrames, timing.delayFrames) {}

void Simulator::restart(const LossModel& model, const EarLoss& loss) noexcept {
  conduction_.restart(loss.conduction);
  filters_ = loss.impaired ? &model.filters(loss.lossClass) : nullptr;
  if (filters_ == nullptr) {
    bypass_.reset();
    return;
  }
  toCochlea_.restart(filters_->toCochlea);
  smearing_.reset();
  recruitment_.restart(filters_->bands, loss.bandLossDb);
  toField_.restart(filters_->toField);
}

void Simulator::process(Samples block) noexcept {
  conduction_.process(block);
  if (filters_ == nullptr) {
    bypass_.process(block, delayFrames_);
    return;
  }
  toCochlea_.process(block);
  if (filters_->smearing) smearing_.process(block, *filters_->smearing);
  recruitment_.process(block);
  toField_.process(block);
}

}  // namespace earshot
