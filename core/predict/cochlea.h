// One ear of Kates's (2013) model: its gammatone filters and its outer and inner hair cells.
#pragma once

#include "predict/ear_model.h"

namespace earshot {

/// Each method works on four bands from `firstBand`, for a stretch `x` of sound that has passed the
/// middle ear. The filters' widths follow the whole sound's level, so `measureControl` must have
/// covered all of it before `compress`.
class Cochlea {
 public:
  /// The part of an envelope that counts towards long-term levels.
  struct Counted {
    size_t from, to;
  };

  /// `samples` is the whole envelope's length.
  Cochlea(const Audiogram& audiogram, size_t samples);

  /// The squared envelopes of the widest filters, which control the rest.
  static void control(ConstSamples x, size_t firstBand, Envelopes& out);
  void measureControl(const Envelopes& control, size_t firstBand, Counted counted);

  /// Replaces the control envelopes in `bands.db` by those after the outer hair cells, in pascals.
  /// If `bands` has room for the fine structure, it gets that too.
  void compress(ConstSamples x, size_t firstBand, Counted counted, BandResponse& bands);

  /// Converts to dB above threshold, and adapts.
  void transduce(size_t firstBand, BandResponse& bands) const;

  /// In samples at `kEarRateHz`, at the centre frequency.
  double groupDelay(size_t band) const;

  /// In dB above threshold, once all the sound has been compressed with its fine structure.
  double longTermLevel(size_t band) const;

 private:
  double bandwidth(size_t band) const;
  double dbSplOf(double energy) const;

  std::array<HairCells, kEarBands> cells_{};
  std::array<double, kEarBands> controlEnergy_{}, bandEnergy_{};
  size_t samples_;
};

}  // namespace earshot
