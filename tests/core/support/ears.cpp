#include "support/ears.h"

#include "fit/prescriptions.h"
#include "listener/presets.h"
#include "support/sounds.h"

namespace earshot {

Audiogram flatLoss(double dbHl) {
  return {{250, 500, 1000, 2000, 4000, 8000}, std::vector(6, dbHl)};
}

Audiogram audiogramOf(std::span<const double> frequenciesHz, std::span<const double> levelsDbHl) {
  return {{frequenciesHz.begin(), frequenciesHz.end()}, {levelsDbHl.begin(), levelsDbHl.end()}};
}

const Listener& preset(std::string_view name) {
  return std::ranges::find(presets(), name, &Preset::name)->listener;
}

Fitting prescribed(std::string_view rule, const Listener& listener) {
  return {prescriptionNamed(rule).fit(listener.left), prescriptionNamed(rule).fit(listener.right)};
}

Signal rendered(ConstSamples x, double rateHz, const PathDesign& design, Denoiser denoiser) {
  Renderer renderer({rateHz, 1, denoiser, AttenuationLimit::kDefaultStrengthDb, 1, false}, design);
  const Signal y =
      inBlocks(excerpt(x, 0, x.size() + renderer.delayFrames()), 1024, [&](Signal& block) {
        std::ranges::copy(block, renderer.buffers()[0].begin());
        renderer.process(block.size());
        std::copy_n(renderer.buffers()[0].begin(), block.size(), block.begin());
      });
  return excerpt(y, static_cast<std::ptrdiff_t>(renderer.delayFrames()), x.size());
}

Signal throughLoss(ConstSamples x, double rateHz, const Audiogram& audiogram) {
  return rendered(x, rateHz, PathDesign::of(rateHz, Listener{audiogram, audiogram}, {}));
}

Signal throughAid(ConstSamples x, double rateHz, const EarFitting& fitting,
                  const Lowering& lowering) {
  return rendered(x, rateHz, PathDesign::of(rateHz, {}, Fitting{fitting, fitting, lowering}));
}

void answer(NoiseReducer& reducer, float gain) {
  for (NetworkLink* link : {&reducer.masks(), &reducer.waveforms()}) {
    const size_t frames = link->waitingFrames(), first = link->take();
    if (link == &reducer.masks())
      std::ranges::fill(link->transfer(), gain);
    else
      scale(link->transfer(), gain);
    link->deliver(first, frames);
  }
}

}  // namespace earshot
