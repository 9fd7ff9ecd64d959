// The auditory periphery of Kates (2013), as HASPI and HASQI use it: middle ear, gammatone filters
// that widen with level and loss, outer-hair-cell compression and inner-hair-cell adaptation. It
// gives each band's envelope in dB above threshold, and on request its fine structure.
//
// Only the filters run at the model's 24 kHz; what follows them runs at a third of that. Bands
// are computed four at a time, a stretch of time at a time, and handed over, so memory grows with
// neither.
#pragma once

#include <functional>

#include "dsp/signal.h"
#include "predict/hair_cells.h"

namespace earshot {

inline constexpr size_t kEarRateHz = 24000;
/// Samples at `kEarRateHz` to one of an envelope.
inline constexpr size_t kEnvelopeStep = 3;
inline constexpr double kEnvelopeRateHz = static_cast<double>(kEarRateHz) / kEnvelopeStep;

/// Four neighbouring bands through time.
using Envelopes = std::vector<Vec>;

struct BandResponse {
  Envelopes db;
  /// The basilar membrane's motion, as an analytic signal whose magnitude is about `db`.
  Envelopes re, im;
};

/// Four bands over a stretch of time, aligned with each other and with every other band.
struct HeardBands {
  /// Calls `visit(frame, index)` for each of `count` frames, `step` samples apart, that this
  /// stretch is responsible for. `index` is its centre in these responses, which reach beyond.
  template <typename Visit>
  void forEachFrame(size_t step, size_t count, Visit visit) const {
    for (size_t frame = ceilDiv(from, step); frame < count && frame * step < to; ++frame)
      visit(frame, frame * step - start);
  }

  size_t firstBand = 0;
  /// In samples of the whole envelope: where the responses start, and the stretch itself.
  size_t start = 0, from = 0, to = 0;
  BandResponse reference, processed;
};

/// The middle ear's power response.
double middleEarPower(double hz);

/// The shape of the spectrum is described by cepstral coefficients 1 to 5; the zeroth, overall
/// level, is not used.
inline constexpr size_t kCepstralCoefficients = 5;

/// The weight of a band in coefficient `n` + 1. Each coefficient's weights have unit norm.
inline double cepstralBasis(size_t n, size_t band) {
  return std::cos(kPi * static_cast<double>((n + 1) * band) / (kEarBands - 1)) /
         std::sqrt((kEarBands + 1) / 2.0);
}

class EarModel {
 public:
  struct Params {
    /// For intelligibility the reference passes through a normal ear. For quality it passes
    /// through this listener's, after NAL-R's gain.
    bool forQuality = false;
    bool withFineStructure = false;
  };

  /// Each band's long-term level, in dB above threshold. It needs `withFineStructure`.
  struct Spectra {
    std::array<double, kEarBands> reference, processed;
  };

  /// The signals are aligned, of one length, in pascals, at `kEarRateHz`, and must outlive this.
  EarModel(ConstSamples reference, ConstSamples processed, Audiogram audiogram, Params params);

  /// The envelopes' length. Silence at the reference's ends is left out.
  size_t samples() const noexcept { return samples_; }

  Spectra run(const std::function<void(const HeardBands&)>& sink) const;

 private:
  ConstSamples reference_, processed_;
  Audiogram audiogram_;
  Params params_;
  std::ptrdiff_t onset_ = 0;
  size_t samples_ = 0;
};

}  // namespace earshot
