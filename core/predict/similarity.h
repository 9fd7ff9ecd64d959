// How alike a recogniser's hidden representations of two sounds are (Tu 2023, section 5.2.3).
// Each is a run of frames of `width` values, one for each ear; an ear that heard nothing is empty.
#pragma once

#include "dsp/signal.h"

namespace earshot {

/// For frames that are in step: the mean cosine, of the best pair of ears in each frame.
double frameSimilarity(const Channels& reference, const Channels& heard, size_t width);

/// For any numbers of frames: the mean cosine along the path of dynamic time warping, for the best
/// pair of ears. The path is the one with the least sum of cosine distances.
double warpedSimilarity(const Channels& reference, const Channels& heard, size_t width);

}  // namespace earshot
