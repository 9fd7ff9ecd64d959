// Loudness recruitment (Moore and Glasberg 1993): sound is split into gammatone bands and each
// band's envelope expanded, so that sound at the impaired threshold is barely heard and sound
// at the catch-up level is as loud as ever. Then the bands are summed.
#pragma once

#include "dsp/delay_line.h"
#include "loss/band_design.h"

namespace earshot {

/// The model divides by the range between threshold and catch-up, which vanishes at a loss of
/// 105 dB. Past a loss of 100 dB the catch-up level therefore rises with the threshold.
inline float catchUpDbSpl(float lossDb) { return std::max(105.0F, lossDb + 5); }

/// The dB of attenuation for each dB that a band lies under its catch-up level.
inline float expansionOf(float lossDb) { return lossDb / (catchUpDbSpl(lossDb) - lossDb); }

class Recruitment {
 public:
  explicit Recruitment(const Timing& timing);

  /// Audio thread; neither allocates. `restart` forgets past input.
  void restart(std::span<const BandDesign> bands, std::span<const float> lossDb) noexcept;
  void process(Samples block) noexcept;

 private:
  static constexpr size_t kStepsPerBlock = 2;
  static constexpr size_t kBackwardTaps = EnvelopeDesign::kBackwardTaps;

  /// The lowest bands take their envelopes early, and the upper ones have skirts.
  enum class Kind : std::uint8_t { kEarly, kPlain, kSkirted };

  /// Four neighbouring bands.
  struct Group {
    Kind kind = Kind::kPlain;
    Resonator skirt;
    RealGammatone filter;
    /// For a section's output and for its quadrature.
    std::array<Vec, 2> third{}, fourth{};
    std::array<size_t, kLanes> delayFrames{};

    std::array<Vec, RealGammatone::kSections> mixture{};
    Vec envelopeScale{};
    /// The last step's share of the next envelope sample.
    Vec carried{};
    std::array<Vec, kStepsPerBlock> rectified{};
    Biquad forwards;
    std::array<Vec, kBackwardTaps> backwards{};
    /// A ring, written twice so that it reads in one run.
    std::array<Vec, 2 * kBackwardTaps> envelopes{};

    /// Levels and gains are in octaves of amplitude, that is log₂.
    Vec catchUp{}, expansion{}, mostGain{};
    /// At the start of the block, and at the end of each of its steps.
    std::array<Vec, kStepsPerBlock + 1> gains{};
  };

  template <Kind kKind>
  void filterGroup(size_t index, const float* input) noexcept;
  static Vec gainFor(Group& group, Vec envelope, size_t step) noexcept;
  void addGroup(size_t index, Samples block) noexcept;

  size_t stepFrames_;
  size_t groupCount_ = 0;
  std::array<Group, kMaxBands / kLanes> groups_;
  std::vector<DelayLine> delays_;
  Signal curvature_;
  float lastSample_ = 0, lastSlope_ = 0;
  size_t step_ = 0;
};

}  // namespace earshot
