// From HASPI to the share of words that an average listener repeats correctly.
//
// Two curves have one shape, straight between the logits of HASPI and of words, so both run from
// no words to all. One is fitted to listeners with hearing loss, the other to typical hearing's
// published threshold in noise; a listener's curve moves from one to the other with the loss.
#pragma once

#include "listener/audiogram.h"

namespace earshot {

struct Words {
  double percent;
  /// Eight in ten listeners score between these, where the average is `percent`.
  double lowPercent, highPercent;
};

Words withSpread(double percent);

/// HASPI is built from correlations, which ignore how little is heard: a few peaks over the
/// threshold can score as well as clear speech. So `audibleShare` (see `audibility`) sets a
/// ceiling, of our own choosing: under half the words at 0.2, and no limit from 0.4 up.
Words wordsUnderstood(double haspi, const Audiogram& audiogram, double audibleShare = 1);

}  // namespace earshot
