#include "predict/scorer.h"

#include <algorithm>

#include "dsp/correlation.h"

namespace earshot {
namespace {

constexpr double kLeastSeconds = 0.26;

/// The reference has `kLeastSeconds` of sound within 60 dB of its loudest.
bool holdsEnough(ConstSamples x, double rateHz) {
  constexpr double kStepSeconds = 0.01;
  const size_t step = framesIn(kStepSeconds, rateHz);
  Signal energies(x.size() / step);
  for (size_t i = 0; i < energies.size(); ++i) energies[i] = dot(&x[i * step], &x[i * step], step);
  const auto sounding = std::ranges::count_if(
      energies, [least = 1e-6F * peak(energies)](float energy) { return energy > least; });
  return static_cast<double>(sounding) * kStepSeconds >= kLeastSeconds;
}

bool earsAlike(const Comparison& sounds, const Listener& listener) {
  const auto& [left, right] = listener;
  return sounds.processed.channels == 1 && sounds.reference.channels == 1 &&
         left.frequenciesHz == right.frequenciesHz && left.levelsDbHl == right.levelsDbHl &&
         left.airBoneGapsDb == right.airBoneGapsDb;
}

/// The sounds at some ears, as measures with certain needs take them.
class Prepared {
 public:
  Prepared(const Comparison& sounds, const Measure::Needs& needs) : sounds_(sounds), needs_(needs) {
    const size_t lowestHz =
        std::min(sounds.processed.rateHz, needs.reference ? sounds.reference.rateHz : SIZE_MAX);
    rateHz_ = lowestHz < needs.rate.hz ? needs.rate.narrowbandHz : needs.rate.hz;
  }

  /// Empty when there is too little. The result lasts until the next call.
  std::vector<EarSounds> at(std::span<const size_t> ears, const Listener& listener) {
    reference_.resize(ears.size());
    processed_.resize(ears.size());
    const std::ptrdiff_t delay = needs_.reference ? readAndAlign(ears) : 0;
    const bool simulated = sounds_.simulated && !needs_.ownEar;
    for (size_t i = 0; i < ears.size() && (simulated || !needs_.reference); ++i) {
      read(simulated ? sounds_.simulated.value() : sounds_.processed, ears[i], processed_[i]);
    }

    const auto rate = static_cast<double>(rateHz_);
    const std::ptrdiff_t first = std::max<std::ptrdiff_t>(0, -delay);
    std::ptrdiff_t end = std::ssize(processed_.front()) - delay;
    if (needs_.reference) end = std::min(end, std::ssize(reference_.front()));
    if (static_cast<double>(end - first) < kLeastSeconds * rate) return {};
    const auto shared = static_cast<size_t>(end - first);
    std::vector<EarSounds> result;
    result.reserve(ears.size());
    for (size_t i = 0; i < ears.size(); ++i) {
      result.push_back(
          {needs_.reference ? ConstSamples(reference_[i].data() + first, shared) : ConstSamples(),
           {processed_[i].data() + first + delay, shared},
           rate,
           &listener.ear(ears[i])});
    }
    const auto enough = [rate](const EarSounds& ear) { return holdsEnough(ear.reference, rate); };
    if (needs_.reference && std::ranges::none_of(result, enough)) return {};
    return result;
  }

 private:
  /// Reuses `out`, since freeing and allocating so much would leave holes in the heap.
  void read(const Recording& sound, size_t ear, Signal& out) const {
    Resampler::latest(sound.rateHz, rateHz_, needs_.rate.resampling)(sound.frames, sound.open(ear),
                                                                     out);
  }

  /// Two ears get one delay, which keeps the difference between them: that of the ear whose
  /// sound is more like its reference.
  std::ptrdiff_t readAndAlign(std::span<const size_t> ears) {
    std::pair<double, std::ptrdiff_t> best{-1, 0};
    for (size_t i = 0; i < ears.size(); ++i) {
      Signal &x = reference_[i], &y = processed_[i];
      read(sounds_.reference, ears[i], x);
      read(sounds_.processed, ears[i], y);
      const std::ptrdiff_t delay = findDelay(x, y, static_cast<double>(rateHz_));
      if (ears.size() == 1) return delay;
      const double likeness =
          std::abs(correlationAt(x, y, delay)) / (std::sqrt(energy(x) * energy(y)) + 1e-300);
      best = std::max(best, {likeness, delay});
    }
    return best.second;
  }

  const Comparison& sounds_;
  Measure::Needs needs_;
  size_t rateHz_;
  Channels reference_, processed_;
};

}  // namespace

std::vector<EarValues> score(std::span<const Measure* const> wanted, const Comparison& sounds,
                             const Listener& listener) {
  static constexpr std::array<size_t, kEars> kBoth{0, 1};
  const auto ears = std::span(kBoth).first(earsAlike(sounds, listener) ? 1 : kEars);
  std::vector<EarValues> results(wanted.size());
  for (size_t lead = 0; lead < wanted.size(); ++lead) {
    if (!results[lead].empty()) continue;
    const Measure::Needs& needs = wanted[lead]->needs;
    Prepared prepared(sounds, needs);
    const size_t together = needs.bothEars ? ears.size() : 1;
    for (size_t ear = 0; ear < ears.size(); ear += together) {
      const std::vector<EarSounds> heard = prepared.at(ears.subspan(ear, together), listener);
      for (size_t i = lead; i < wanted.size(); ++i) {
        if (wanted[i]->needs == needs)
          results[i].push_back(heard.empty() ? Values{} : wanted[i]->compute(heard));
      }
    }
  }
  return results;
}

}  // namespace earshot
