#include "engine/path_fader.h"

namespace earshot {
namespace {

/// Filling takes as long as the usual fade.
constexpr double kFadeSeconds = 0.04;
constexpr double kResponsiveFadeSeconds = 0.016;
/// Blocks of the past that a new path takes in for each block of the present: full in 10 ms.
constexpr size_t kCatchUpBlocks = 5;

/// A gentle start matters when the new path is far louder than the old one.
float eased(float fade) {
  const float x = std::clamp(fade, 0.0F, 1.0F);
  return x * x * x * (10 - x * (15 - 6 * x));
}

}  // namespace

PathFader::Lane::Lane(const Timing& timing)
    : path(timing, kEars),
      match(timing.blockSeconds()),
      atEar(kEars, Signal(timing.blockFrames)),
      heard(atEar) {}

void PathFader::Lane::run() noexcept {
  path.amplify(atEar);
  copyChannels(atEar, heard);
  path.simulate(heard);
}

void PathFader::Lane::process(const Inputs& inputs, bool levelMatched, float nextTrim) noexcept {
  copyChannels(aided ? inputs.denoised : inputs.open, atEar);
  run();
  match.process(heard, inputs.typical, levelMatched);
  if (const float from = trim.value_or(nextTrim); std::min(from, nextTrim) < 1)
    for (Signal& ear : heard) scaleAlong(ear, from, nextTrim);
  trim = nextTrim;
}

PathFader::PathFader(const Timing& timing, bool responsive)
    : model_(timing),
      lanes_{Lane(timing), Lane(timing)},
      responsive_(responsive),
      rise_(timing.blockSeconds()),
      past_(responsive ? 2 * kEars : 0,
            DelayLine(timing.blockFrames, framesIn(kFadeSeconds, timing.rateHz))),
      fillBlocks_(framesIn(kFadeSeconds, timing.rateHz) / timing.blockFrames),
      fadePerBlock_(static_cast<float>(timing.blockSeconds() /
                                       (responsive ? kResponsiveFadeSeconds : kFadeSeconds))) {
  for (size_t index = 0; index < kLossClasses; ++index) model_.prepare(index);
}

void PathFader::change(const PathDesign& design) noexcept {
  design_ = design;
  designWaits_ = true;
}

void PathFader::restart() noexcept {
  startNextLane();
  fade_ = 1;
  behindBlocks_ = 0;
  rise_.restart();
  for (DelayLine& input : past_) input.reset();
}

void PathFader::startNextLane() noexcept {
  const float matchDb = levelMatchDb();
  current_ = 1 - current_;
  Lane& lane = lanes_[current_];
  lane.path.restart(model_, design_);
  lane.match.restart(matchDb);
  lane.aided = design_.aided;
  lane.speechGainsDb = design_.speechGainsDb;
  lane.trim.reset();
  designWaits_ = false;
  fade_ = responsive_ ? 0 : -1;
  behindBlocks_ = responsive_ ? fillBlocks_ : 0;
}

void PathFader::catchUp() noexcept {
  Lane& lane = lanes_[current_];
  for (size_t i = 0; i < kCatchUpBlocks && behindBlocks_ > 0; ++i, --behindBlocks_) {
    for (size_t ear = 0; ear < kEars; ++ear) {
      DelayLine& input = past_[(lane.aided ? kEars : 0) + ear];
      std::ranges::copy(input.read(behindBlocks_ * lane.atEar[ear].size()),
                        lane.atEar[ear].begin());
    }
    lane.run();
  }
  // It misses the present block too.
  if (behindBlocks_ > 0) ++behindBlocks_;
}

bool PathFader::process(const Inputs& inputs, Channels& heard) noexcept {
  for (size_t c = 0; c < past_.size(); ++c)
    past_[c].push((c < kEars ? inputs.open : inputs.denoised)[c % kEars]);
  if (designWaits_ && fade_ >= 1) startNextLane();
  catchUp();

  Lane &lane = lanes_[current_], &old = lanes_[1 - current_];
  if (fade_ < 1) old.process(inputs, levelMatched_, old.trim.value_or(1));
  if (behindBlocks_ > 0) {
    copyChannels(old.heard, heard);
    return true;
  }
  const float trimDb = responsive_ ? rise_.trimDb(lane.speechGainsDb) : 0;
  lane.process(inputs, levelMatched_, std::exp2(trimDb / kDbPerOctave));
  copyChannels(lane.heard, heard);
  if (fade_ >= 1) return false;

  const float from = fade_, step = fadePerBlock_ / static_cast<float>(heard[0].size());
  fade_ += fadePerBlock_;
  for (size_t t = 0; t < heard[0].size(); ++t) {
    const float share = eased(from + step * static_cast<float>(t + 1));
    for (size_t ear = 0; ear < kEars; ++ear)
      heard[ear][t] = share * heard[ear][t] + (1 - share) * old.heard[ear][t];
  }
  return from <= 0;
}

}  // namespace earshot
