// Drives the live engine as the worklet does.
#pragma once

#include <functional>

#include "engine/engine.h"

namespace earshot {

/// Sounds play at their own levels.
inline constexpr Mixer::Levels kOwnLevels{kPascalDbSpl, kPascalDbSpl, kPascalDbSpl, false};

struct Player {
  /// Starts the engine on that design. After `kFadeInSeconds` it is at full volume.
  Player(double rate, const PathDesign& design, bool microphone = false,
         Engine::Use use = Engine::Use::kSimulator);
  static constexpr double kFadeInSeconds = 0.9;

  /// Plays `talker` and `background`, if any, to both ears on both decks. Returns what reaches
  /// the headphones, in the pascals that it stands for at a volume of 0 dB.
  Channels play(ConstSamples talker, ConstSamples background = {});

  /// Plays silence until the sound has faded in.
  void fadeIn() { play(Signal(framesIn(kFadeInSeconds, rateHz))); }

  double rateHz;
  Engine engine;
  size_t callFrames = 128;
  /// Runs after each call to the engine.
  std::function<void()> betweenCalls;
  bool everTooLoud = false;
};

/// The peak in the top octave, where a low tone has nothing and a click has much.
float splatter(ConstSamples x);

/// The most by which `heard` exceeds `typical` over any 400 ms, starting at any sample. Silence
/// counts as 0 dB SPL, the threshold of hearing.
double worstExcessDb(const Channels& heard, ConstSamples typical, double rateHz);

}  // namespace earshot
