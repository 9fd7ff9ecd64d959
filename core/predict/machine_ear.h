// A recording as a speech recogniser is given it. A recogniser understands speech of any level, so
// the threshold of hearing is added as a noise. That is the typical threshold: the simulator has
// already moved an impaired one there.
#pragma once

#include "dsp/reader.h"

namespace earshot {

/// In pascals: the internal noise of ANSI S3.5. It is the same on every call.
Signal thresholdNoise(size_t frames, double rateHz);

struct MachineSound {
  /// With the noise, at the level of the recogniser's training.
  Signal samples;
  /// False where not even the peaks of speech would reach the threshold.
  bool audible;
};

MachineSound machineSound(const Recording& pascals, size_t ear, size_t rateHz);

/// How far `processed` lags `reference`, each taken at its louder ear.
double delaySeconds(const Recording& reference, const Recording& processed);

}  // namespace earshot
