#include "predict/measures.h"

#include "predict/haspi.h"
#include "predict/mbstoi.h"
#include "predict/stoi.h"

namespace earshot {
namespace {

using Ears = std::span<const EarSounds>;
using enum Measure::Group;

Values valuesOf(double value) { return {value}; }
template <size_t kCount>
Values valuesOf(const std::array<double, kCount>& values) {
  return {values.begin(), values.end()};
}
template <typename Result>
Values valuesOf(const std::optional<Result>& result) {
  return result ? valuesOf(*result) : Values{};
}

// Each of these calls a measure with the arguments that it takes.
template <auto kMeasure>
Values ofPair(Ears ears) {
  return valuesOf(kMeasure(ears[0].reference, ears[0].processed));
}
template <auto kMeasure>
Values withEar(Ears ears) {
  return valuesOf(kMeasure(ears[0].reference, ears[0].processed, *ears[0].audiogram));
}

Values mbstoiOf(Ears ears) {
  const EarSounds &left = ears.front(), &right = ears.back();
  return valuesOf(mbstoi({left.reference, right.reference}, {left.processed, right.processed}));
}

constexpr Resampler::Params kShortFilter{10, 5}, kLongFilter{18, 5.65};
constexpr Measure::Rate kEarRate{kEarRateHz, kEarRateHz, kShortFilter};
constexpr Measure::Rate kStoiRate{kStoiRateHz, kStoiRateHz, kLongFilter};

constexpr std::array kMeasures{
    Measure{"haspi", kIntelligibility, {.rate = kEarRate, .ownEar = true}, withEar<haspi>},
    Measure{"stoi", kIntelligibility, {kStoiRate}, ofPair<stoi>},
    Measure{"estoi", kIntelligibility, {kStoiRate}, ofPair<estoi>},
    Measure{"mbstoi", kIntelligibility, {.rate = kStoiRate, .bothEars = true}, mbstoiOf},
};

}  // namespace

std::span<const Measure> measures() { return kMeasures; }

}  // namespace earshot
