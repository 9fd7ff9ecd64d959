// Prints how loud a 1 kHz tone at 65 dB SPL seems with typical hearing, with a moderate loss, and
// with hearing aids for that loss.
#include <print>

#include "engine/renderer.h"
#include "fit/prescriptions.h"
#include "listener/level.h"

namespace {

using namespace earshot;

constexpr double kRateHz = 48000;

double heardDbSpl(const std::optional<Listener>& loss, const std::optional<Fitting>& fitting) {
  Renderer renderer({.rateHz = kRateHz,
                     .channels = 1,
                     .denoiser = Denoiser::kNone,
                     .strengthDb = 0,
                     .pascalsPerUnit = 1,
                     .withoutSlack = false},
                    PathDesign::of(kRateHz, loss, fitting));
  Signal& buffer = renderer.buffers().front();
  const double amplitude = std::numbers::sqrt2 * dbSplToPascals(65);
  for (double frame = 0; frame < kRateHz;) {
    for (float& sample : buffer)
      sample = static_cast<float>(amplitude * std::sin(2 * kPi * 1000 * frame++ / kRateHz));
    renderer.process(buffer.size());
  }
  return pascalsToDbSpl(rms(renderer.buffers()));
}

}  // namespace

int main() {
  const Audiogram ear{.frequenciesHz = {250, 1000, 4000}, .levelsDbHl = {35, 40, 60}};
  const EarFitting aid = prescriptionNamed("nal-r").fit(ear);
  const Listener listener{ear, ear};
  const Fitting aids{.left = aid, .right = aid};
  std::println("typical {:.1f} dB SPL", heardDbSpl({}, {}));
  std::println("unaided {:.1f} dB SPL", heardDbSpl(listener, {}));
  std::println("aided   {:.1f} dB SPL", heardDbSpl(listener, aids));
}
