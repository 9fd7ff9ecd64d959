// Moore and Glasberg's loudness of a steady sound, for normal and impaired ears. Speech is
// represented by its long-term spectrum. Each ear inhibits the other (Moore and Glasberg 2007).
#pragma once

#include "dsp/signal.h"
#include "listener/audiogram.h"

namespace earshot {

/// In sones. The sounds are in pascals, and at least a quarter of a second long.
double loudness(ConstSamples left, ConstSamples right, double rateHz, const Listener& listener);

/// The level of the 1 kHz tone that is as loud to normal ears, from 0 to 120 phons.
double phonsOf(double sones);

/// One sound, to two normal ears, from its specific loudness at one.
double dioticSones(ConstSamples specificLoudness, double stepCam);

}  // namespace earshot
