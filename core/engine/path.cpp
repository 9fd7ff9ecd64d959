#include "engine/path.h"

#include "aid/speech_gain.h"

namespace earshot {

PathDesign PathDesign::of(double rateHz, const std::optional<Listener>& loss,
                          const std::optional<Fitting>& fitting) {
  PathDesign design;
  design.aided = fitting.has_value();
  for (size_t ear = 0; ear < kEars; ++ear) {
    if (fitting) {
      design.aids[ear] =
          AidDesign::of(fitting->ear(ear), fitting->lowering, rateHz, Timing(rateHz).blockFrames);
      design.speechGainsDb[ear] = static_cast<float>(speechGainDb(bandGainsOf(fitting->ear(ear))));
    }
    if (loss) design.losses[ear] = EarLoss::of(loss->ear(ear), rateHz);
  }
  return design;
}

PathDesign PathDesign::ofImplants() {
  PathDesign design;
  design.aided = design.implanted = true;
  return design;
}

Path::Path(const Timing& timing, size_t channels) {
  ears_.reserve(channels);
  for (std::uint32_t c = 0; c < channels; ++c) {
    ears_.push_back(
        {{timing.rateHz, timing.blockFrames}, {timing.rateHz, c + 1}, Simulator(timing)});
  }
}

void Path::restart(const LossModel& model, const PathDesign& design) noexcept {
  implanted_ = design.implanted;
  for (size_t c = 0; c < ears_.size(); ++c) {
    ears_[c].aid.restart(design.aids[c]);
    ears_[c].loss.restart(model, design.losses[c]);
  }
}

void Path::amplify(std::span<Signal> block) noexcept {
  for (size_t c = 0; c < ears_.size(); ++c) ears_[c].aid.process(block[c]);
}

void Path::simulate(std::span<Signal> block) noexcept {
  for (size_t c = 0; c < ears_.size(); ++c) {
    if (implanted_) ears_[c].implant.process(block[c]);
    ears_[c].loss.process(block[c]);
  }
}

}  // namespace earshot
