// One way of hearing: for each ear, a hearing aid and then the loss, either of which may be absent,
// or else a cochlear implant.
#pragma once

#include <type_traits>

#include "aid/hearing_aid.h"
#include "loss/simulator.h"
#include "loss/vocoder.h"

namespace earshot {

/// Plain data: it is designed on another thread, and reaches the audio thread as bytes.
struct PathDesign {
  /// A missing `loss` leaves the simulator out, and a missing `fitting` the aids.
  static PathDesign of(double rateHz, const std::optional<Listener>& loss,
                       const std::optional<Fitting>& fitting);

  /// An implant bypasses the damaged ear, so the audiogram plays no part.
  static PathDesign ofImplants();

  /// The sound comes through a device, with its noise reduction and remote microphone.
  bool aided = false;
  bool implanted = false;
  std::array<AidDesign, kEars> aids;
  std::array<EarLoss, kEars> losses;
  /// How much louder the aids make speech.
  std::array<float, kEars> speechGainsDb{};
};
static_assert(std::is_trivially_copyable_v<PathDesign>);

class Path {
 public:
  Path(const Timing& timing, size_t channels);

  /// Audio thread; none of these allocates. `restart` forgets past input.
  void restart(const LossModel& model, const PathDesign& design) noexcept;
  void amplify(std::span<Signal> block) noexcept;
  void simulate(std::span<Signal> block) noexcept;

  size_t aidDelayFrames() const noexcept { return ears_.front().aid.delayFrames(); }

 private:
  struct Ear {
    HearingAid aid;
    Vocoder implant;
    Simulator loss;
  };

  std::vector<Ear> ears_;
  bool implanted_ = false;
};

}  // namespace earshot
