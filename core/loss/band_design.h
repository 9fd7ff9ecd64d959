// The simulator's gammatone bands, aligned within a delay budget.
//
// The model delays each band so that all the envelope peaks coincide, which takes up to
// 11 ms. Here the lowest bands are hastened, by taking part of their output a section early. Those
// that still arrive late are each turned in phase to meet their neighbour as they would have
// (after Hohmann 2002); without that the sum has deep notches.
#pragma once

#include <functional>

#include "loss/envelope_design.h"

namespace earshot {

struct BandDesign {
  std::complex<double> pole;
  /// The skirt's high-pass filter, if any.
  BiquadDesign skirt;
  bool hasSkirt;
  /// Gives the band unit gain at its centre.
  double gain;
  /// The output is the real part of these times the last two sections' complex outputs.
  std::complex<double> third, fourth;
  size_t delayFrames;
  EnvelopeDesign envelope;
};

std::vector<BandDesign> designBands(const LossClass& lossClass, const Timing& timing,
                                    size_t budgetFrames);

/// What the bands' sum lacks, in dB, beside that of the model's fully aligned bands. The
/// result is a function of frequency in hertz.
std::function<double(double)> sumCorrectionDb(const LossClass& lossClass,
                                              const std::vector<BandDesign>& bands, double rateHz);

}  // namespace earshot
