// Quality as the correlation between two sounds' internal representations in the perception model:
// PEMO-Q's perceptual similarity measure (Huber and Kollmeier 2006) and Hansen and Kollmeier's
// (2000) qc, with the variants that Huber, Parsa and Scollie (2014) compare.
//
// The signals are aligned, of one length, in pascals, at `kPemoRateHz`. The reference is brought to
// the processed sound's level, and both pass through the listener's ear. Each result is from −1 to
// 1, and is followed by its asymmetric variant, in which what is missing counts half.
#pragma once

#include "predict/pemo.h"

namespace earshot {

/// With an 8 Hz low-pass on the modulation.
std::array<double, 2> psm(ConstSamples reference, ConstSamples processed,
                          const Audiogram& audiogram);

/// With eight modulation filters, up to 129 Hz.
std::array<double, 2> psmFilterBank(ConstSamples reference, ConstSamples processed,
                                    const Audiogram& audiogram);

/// As `psm`, in the 19 bands of a telephone. The second pair weights the bands. Hansen's weights
/// rise with frequency; these rise in a straight line, and are not his.
std::array<double, 4> qc(ConstSamples reference, ConstSamples processed,
                         const Audiogram& audiogram);

}  // namespace earshot
