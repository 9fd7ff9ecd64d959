// How well the processed sound's basilar-membrane motion follows the reference's: their greatest
// normalised covariance within ±1 ms, in each band and each 16 ms segment (Kates and Arehart 2014).
//
// The motion is analytic, so it can be sampled at 4 kHz whatever the band's frequency; the
// covariance at each lag of the model's 24 kHz is then read off by turning its phase.
#pragma once

#include "predict/ear_model.h"

namespace earshot {

/// Envelope samples between segments, which overlap by half.
inline constexpr size_t kSegmentStep = 64;

class FineStructure {
 public:
  struct Segment {
    std::array<float, kEarBands> covariance;
    /// The reference's level above threshold.
    std::array<float, kEarBands> db;

    /// The mean amplitude over the bands, in dB.
    double loudnessDb() const;
  };

  explicit FineStructure(size_t segments) : segments_(segments) {}

  void add(const HeardBands& bands);

  /// Those in which the reference is audible.
  std::vector<Segment> audibleSegments() &&;

 private:
  std::vector<Segment> segments_;
};

}  // namespace earshot
