#include <gtest/gtest.h>

#include "support/ears.h"
#include "support/player.h"
#include "support/sounds.h"

namespace earshot {
namespace {

TEST(Clicks, NoChangeOfSettingClicks) {
  constexpr double kRateHz = 16000;
  const auto path = [](const PathDesign& design) {
    return [design](Engine& engine) { engine.paths().change(design); };
  };
  Fitting lowering = prescribed("camfit", preset("N2"));
  lowering.lowering.kind = Lowering::Kind::kCompression;
  const std::vector<std::pair<const char*, std::function<void(Engine&)>>> changes{
      {"a loss", path(PathDesign::of(kRateHz, preset("N2"), {}))},
      {"level matching", [](Engine& engine) { engine.paths().setLevelMatched(true); }},
      {"no level matching", [](Engine& engine) { engine.paths().setLevelMatched(false); }},
      {"an aid with a longer delay", path(PathDesign::of(kRateHz, preset("N2"), lowering))},
      {"Wiener", [](Engine& engine) { engine.noiseReducer().select(Denoiser::kWiener); }},
      {"beamformer", [](Engine& engine) { engine.noiseReducer().select(Denoiser::kMvdr); }},
      {"strength", [](Engine& engine) { engine.noiseReducer().setStrengthDb(3); }},
      {"no denoiser", [](Engine& engine) { engine.noiseReducer().select(Denoiser::kNone); }},
      {"a remote microphone", [](Engine& engine) { engine.mixer().setLevels({94, 94, 94, true}); }},
      {"far too much gain",
       path(PathDesign::of(kRateHz, {}, Fitting{{{1000}, {40}}, {{1000}, {40}}}))},
      {"typical hearing", path({})},
      {"a quieter scene", [](Engine& engine) { engine.mixer().setLevels({84, 84, 84, false}); }},
      {"a louder scene", [](Engine& engine) { engine.mixer().setLevels(kOwnLevels); }},
      {"the other deck", [](Engine& engine) { engine.mixer().switchDeck(-1); }},
      {"less volume", [](Engine& engine) { engine.setVolumeDb(-20); }},
      {"more volume", [](Engine& engine) { engine.setVolumeDb(0); }},
      {"tinnitus",
       [](Engine& engine) { engine.tinnitus().set({Tinnitus::Kind::kTone, 600, 60, true, true}); }},
      {"another pitch",
       [](Engine& engine) { engine.tinnitus().set({Tinnitus::Kind::kTone, 400, 60, true, true}); }},
      {"no tinnitus", [](Engine& engine) { engine.tinnitus().set({.pitchHz = 400}); }},
      {"stopping", [](Engine& engine) { engine.stop(); }},
      {"starting", [](Engine& engine) { engine.start(false); }},
  };
  // A cosine, so that a sound which starts abruptly does click.
  const Signal x = excerpt(tone(250, 70, 4, kRateHz), 16, framesIn(3, kRateHz));
  Player player(kRateHz, {});
  Signal before = player.play(x)[0];
  for (const auto& [name, change] : changes) {
    change(player.engine);
    const Signal after = player.play(x)[0];
    const float steady = std::max(splatter(during(before, 2.5, 3, kRateHz)),
                                  splatter(during(after, 2.5, 3, kRateHz)));
    const Signal across = joined(excerpt(before, std::ssize(before) - 100, 100), after);
    EXPECT_LT(splatter(across), std::max(2 * steady, 1e-3F * peak(x))) << name;
    before = after;
  }
}

}  // namespace
}  // namespace earshot
