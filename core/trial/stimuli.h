// The sounds that trials make for themselves. Noises and speech come back at 1 Pa RMS.
#pragma once

#include <cstdint>

#include "dsp/signal.h"

namespace earshot {

/// One interval of the headphone check of Milne et al. (2021): a second of white noise, alike in
/// both ears. `withPitch` inverts 600 Hz ± 6% in the right ear, which is heard as a faint tone
/// only when each ear gets its own channel.
Channels hugginsNoise(double rateHz, bool withPitch, std::uint32_t seed);

/// A recording without the silence at its ends; empty if that is all there is.
Signal utterance(Signal recording, double rateHz);

/// A seamless loop of steady noise with the long-term spectrum of `speech`.
Signal noiseLike(ConstSamples speech, double rateHz);

/// The MUSHRA anchors of Huber, Parsa and Scollie (2014): a loop through a tenth-order Butterworth
/// low-pass at 2 kHz, and one clipped at a quarter of its peak. Neither restores the level.
Signal lowPassAnchor(ConstSamples loop, double rateHz);
Signal clippedAnchor(Signal loop);

}  // namespace earshot
