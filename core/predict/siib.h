// Speech intelligibility in bits, in its Gaussian form (Van Kuyk, Kleijn and Hendriks 2018): the
// information that the processed sound carries about the talker's message. Runs of auditory spectra
// are decorrelated, and each component is taken to be a Gaussian channel. It ignores level.
#pragma once

#include <optional>

#include "dsp/signal.h"

namespace earshot {

inline constexpr size_t kSiibRateHz = 16000;

/// In bits a second, from 0 to 1336. It is biased for under 20 s of speech, and there is no result
/// for under 0.4 s.
std::optional<double> siib(ConstSamples reference, ConstSamples processed);

}  // namespace earshot
