#include "loss/recruitment.h"

#include <utility>

#include "listener/level.h"

namespace earshot {
namespace {

/// A band that is turned down by this many octaves (240 dB) is off.
constexpr float kOff = -40;

}  // namespace

Recruitment::Recruitment(const Timing& timing)
    : stepFrames_(timing.stepFrames()),
      delays_(kMaxBands, DelayLine(timing.blockFrames, timing.delayFrames)),
      curvature_(timing.blockFrames) {}

void Recruitment::restart(std::span<const BandDesign> bands,
                          std::span<const float> lossDb) noexcept {
  groupCount_ = ceilDiv(bands.size(), kLanes);
  groups_.fill(Group{});
  lastSample_ = lastSlope_ = 0;
  for (size_t i = 0; i < bands.size(); ++i) {
    const BandDesign& band = bands[i];
    Group& group = groups_[i / kLanes];
    const size_t lane = i % kLanes;
    const auto set = [lane](Vec& to, double value) { to[lane] = static_cast<float>(value); };
    group.skirt.set(lane, band.skirt.a1, band.skirt.a2);
    if (band.hasSkirt) group.kind = Kind::kSkirted;
    if (band.envelope.mixture.front() != 0 || band.third != 0.0) group.kind = Kind::kEarly;
    const double gain = band.gain * band.skirt.b0;
    group.filter.setPole(lane, band.pole);
    const auto setTap = [&](std::array<Vec, 2>& to, std::complex<double> tap) {
      set(to[0], gain * tap.real());
      set(to[1], -gain * tap.imag() * band.pole.imag());
    };
    setTap(group.third, band.third);
    setTap(group.fourth, band.fourth);
    group.delayFrames[lane] = band.delayFrames;

    for (size_t s = 0; s < group.mixture.size(); ++s)
      set(group.mixture[s], band.envelope.mixture[s]);
    set(group.envelopeScale, gain / std::pow(stepFrames_, 2));
    group.forwards.set(lane, band.envelope.forwards);
    for (size_t age = 0; age < kBackwardTaps; ++age)
      set(group.backwards[age], band.envelope.backwards[age]);

    set(group.catchUp, std::log2(dbSplToPascals(catchUpDbSpl(lossDb[i]))));
    group.expansion[lane] = expansionOf(lossDb[i]);
    // Better than typical hearing lifts quiet sound, but by no more than it is better.
    group.mostGain[lane] = std::max(0.0F, -lossDb[i]) / kDbPerOctave;
  }
  for (DelayLine& delay : delays_) delay.reset();
}

/// Also averages the rectified bands, for each step, under a triangle two steps wide, which keeps
/// the fine structure from aliasing into the envelope.
template <Recruitment::Kind kKind>
void Recruitment::filterGroup(size_t index, const float* input) noexcept {
  Group& group = groups_[index];
  std::array<float*, kLanes> outputs{};
  for (size_t lane = 0; lane < kLanes; ++lane)
    outputs[lane] = delays_[index * kLanes + lane].advance().data();
  Resonator skirt = group.skirt;
  RealGammatone filter = group.filter;
  const size_t stepFrames = stepFrames_;
  size_t t = 0;
  for (Vec& rectified : group.rectified) {
    Vec total{};
    Vec falling{};
    for (const size_t end = t + stepFrames; t < end; t += kLanes) {
      std::array<Vec, kLanes> samples;
#pragma GCC unroll 4
      for (size_t i = 0; i < kLanes; ++i) {
        const Vec x = splat(input[t + i]);
        const auto y = filter(kKind == Kind::kSkirted ? skirt(x) : x);
        samples[i] = y[3] * group.fourth[0] + filter.quadrature(3) * group.fourth[1];
        if (kKind == Kind::kEarly)
          samples[i] += y[2] * group.third[0] + filter.quadrature(2) * group.third[1];
        if (kKind != Kind::kEarly) {
          total += abs(y[3]);
        } else if (i % 2 == 0) {  // These bands are low enough for every other sample to do.
          const auto& m = group.mixture;
          total += 2.0F * abs((m[0] * y[0] + m[1] * y[1]) + (m[2] * y[2] + m[3] * y[3]));
        }
      }
      falling += total;
      samples = transposed(samples);
      for (size_t lane = 0; lane < kLanes; ++lane) store(outputs[lane] + t, samples[lane]);
    }
    falling *= float{kLanes};
    rectified = (group.carried + falling) * group.envelopeScale;
    group.carried = total * static_cast<float>(stepFrames) - falling;
  }
  filter.flush();
  group.filter = filter;
  if (kKind == Kind::kSkirted) {
    skirt.flush();
    group.skirt = skirt;
  }
}

Vec Recruitment::gainFor(Group& group, Vec envelope, size_t step) noexcept {
  Vec* newest = &group.envelopes[kBackwardTaps - 1 - step % kBackwardTaps];
  newest[0] = newest[kBackwardTaps] = group.forwards(envelope);
  std::array<Vec, 2> totals{};
#pragma GCC unroll 16
  for (size_t age = 0; age < kBackwardTaps; ++age)
    totals[age % 2] += group.backwards[age] * newest[age];
  const Vec level = log2(max(totals[0] + totals[1], splat(1e-10F)));
  const Vec gain = min(group.expansion * min(level - group.catchUp, Vec{}), group.mostGain);
  return gain < kOff ? Vec{} : exp2(gain);
}

/// Adds four delayed bands, each under a gain that moves in a straight line through each step.
void Recruitment::addGroup(size_t index, Samples block) noexcept {
  const Group& group = groups_[index];
  std::array<const float*, kLanes> bands{};
  for (size_t lane = 0; lane < kLanes; ++lane)
    bands[lane] = delays_[index * kLanes + lane].read(group.delayFrames[lane]).data();
  const float perFrame = 1 / static_cast<float>(stepFrames_);
  for (size_t s = 0; s < kStepsPerBlock; ++s) {
    const Vec slope = (group.gains[s + 1] - group.gains[s]) * perFrame;
    std::array<Vec, kLanes> gains, strides;
#pragma GCC unroll 4
    for (size_t lane = 0; lane < kLanes; ++lane) {
      gains[lane] = group.gains[s][lane] + slope[lane] * Vec{1, 2, 3, 4};
      strides[lane] = splat(slope[lane] * kLanes);
    }
    for (size_t t = s * stepFrames_, end = t + stepFrames_; t < end; t += kLanes) {
      Vec total = load(&block[t]);
#pragma GCC unroll 4
      for (size_t lane = 0; lane < kLanes; ++lane) {
        total += gains[lane] * load(bands[lane] + t);
        gains[lane] += strides[lane];
      }
      store(&block[t], total);
    }
  }
}

void Recruitment::process(Samples block) noexcept {
  // Every skirt has the same two zeros, at 0 Hz.
  for (size_t t = 0; t < block.size(); ++t) {
    const float slope = block[t] - std::exchange(lastSample_, block[t]);
    curvature_[t] = slope - std::exchange(lastSlope_, slope);
  }
  const auto groups = std::span(groups_).first(groupCount_);
  for (size_t i = 0; i < groups.size(); ++i) {
    switch (groups[i].kind) {
      case Kind::kPlain:
        filterGroup<Kind::kPlain>(i, block.data());
        break;
      case Kind::kEarly:
        filterGroup<Kind::kEarly>(i, block.data());
        break;
      case Kind::kSkirted:
        filterGroup<Kind::kSkirted>(i, curvature_.data());
        break;
    }
  }
  for (Group& group : groups) {
    group.gains.front() = group.gains.back();
    for (size_t s = 0; s < kStepsPerBlock; ++s)
      group.gains[s + 1] = gainFor(group, group.rectified[s], step_ + s);
    group.forwards.flush();
  }
  std::ranges::fill(block, 0.0F);
  for (size_t group = 0; group < groupCount_; ++group) addGroup(group, block);
  step_ += kStepsPerBlock;
}

}  // namespace earshot
