// Changes the way of hearing without a click: a new path starts beside the old one, runs unheard
// until its filters are full, and then fades in.
//
// Someone who is adjusting an aid must hear each step at once. So a `responsive` fader fills the
// new path from the recent past, faster than real time, fades more quickly, and limits the rise.
#pragma once

#include "engine/level_match.h"
#include "engine/path.h"
#include "engine/rise_limit.h"

namespace earshot {

class PathFader {
 public:
  /// Designs the filters of every class, so that no later change has to.
  PathFader(const Timing& timing, bool responsive);

  /// Audio thread; none of these allocates. A change that comes during another waits for it.
  void change(const PathDesign& design) noexcept;
  void setLevelMatched(bool on) noexcept { levelMatched_ = on; }

  /// Applies any change at once and forgets past input; for use while nothing is heard.
  void restart() noexcept;

  struct Inputs {
    const Channels& open;      ///< What reaches an unaided ear.
    const Channels& denoised;  ///< What reaches the aid's amplifier.
    const Channels& typical;   ///< What typical hearing hears.
  };

  /// Returns true when a new path is about to be heard.
  bool process(const Inputs& inputs, Channels& heard) noexcept;

  /// What the last block brought to the ear, before the loss.
  const Channels& atEar() const noexcept {
    return lanes_[behindBlocks_ > 0 ? 1 - current_ : current_].atEar;
  }
  size_t aidDelayFrames() const noexcept { return lanes_[current_].path.aidDelayFrames(); }
  float levelMatchDb() const noexcept { return lanes_[current_].match.db(); }

 private:
  struct Lane {
    explicit Lane(const Timing& timing);
    /// From the input, which is in `atEar`, to `heard`.
    void run() noexcept;
    void process(const Inputs& inputs, bool levelMatched, float nextTrim) noexcept;

    Path path;
    LevelMatch match;
    Channels atEar, heard;
    bool aided = false;
    RiseLimit::GainsDb speechGainsDb{};
    /// The gain that the rise limit last gave it; none before its first block.
    std::optional<float> trim;
  };

  void startNextLane() noexcept;
  void catchUp() noexcept;

  LossModel model_;
  std::array<Lane, 2> lanes_;
  PathDesign design_;
  bool responsive_, designWaits_ = false, levelMatched_ = false;
  RiseLimit rise_;
  /// The open ears' input, and then the aids'.
  std::vector<DelayLine> past_;
  /// `behindBlocks_` is how much of the past the current lane has still to take in.
  size_t current_ = 0, fillBlocks_, behindBlocks_ = 0;
  /// The current lane's share; below zero while it fills.
  float fade_ = 1, fadePerBlock_;
};

}  // namespace earshot
