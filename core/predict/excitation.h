// The steady-state auditory model of Moore, Glasberg and Baer (1997), with the constants of ISO
// 532-2: from a free-field spectrum through the outer and middle ear to an excitation pattern, and
// from that to specific loudness.
//
// A loss enters as in Moore and Glasberg (2004). The outer hair cells' part lowers the cochlea's
// gain, which steepens the growth of loudness, and widens the filters; the inner hair cells' part
// attenuates. The widths follow Kates (2013), and not that paper.
#pragma once

#include "dsp/signal.h"
#include "listener/audiogram.h"

namespace earshot {

/// The gain from a frontal free field to the cochlea.
double outerAndMiddleEarDb(double hz);

/// The law from excitation to sones per Cam at one place.
struct LoudnessLaw {
  /// `gainDb` is the cochlea's for faint sound, relative to normal above 500 Hz. The law is that
  /// which leaves the loudness at threshold, and at 100 dB, as they are at full gain.
  explicit LoudnessLaw(double gainDb);

  double operator()(double excitation) const;

  double gain, exponent, offset;
};

class ExcitationModel {
 public:
  struct Params {
    double binHz;
    /// A multiple of `kLanes`.
    size_t bins;
    double firstCam, lastCam, stepCam;
    /// How many times narrower than normal the filters are.
    double sharpening = 1;
  };

  ExcitationModel(const Params& params, const Audiogram& audiogram);

  /// Relative to that of a 1 kHz tone at 0 dB SPL. `spectrum` times `gain` is each bin's mean
  /// square, in pascals squared.
  Signal excitation(ConstSamples spectrum, double gain = 1) const;

  /// In sones per Cam.
  Signal specificLoudness(ConstSamples spectrum, double gain = 1) const;

 private:
  struct Place {
    float hz, slope, extraWidth, attenuation;
    LoudnessLaw law;
  };

  Signal binsHz_, earGains_;
  double binHz_;
  std::vector<Place> places_;
};

}  // namespace earshot
