#include "predict/measures.h"

#include "predict/critical_bands.h"
#include "predict/csii.h"
#include "predict/haspi.h"
#include "predict/hasqi.h"
#include "predict/loudness.h"
#include "predict/lpc_distances.h"
#include "predict/mbstoi.h"
#include "predict/ncm.h"
#include "predict/pattern_distortion.h"
#include "predict/pemo_quality.h"
#include "predict/rnonlin.h"
#include "predict/sii.h"
#include "predict/siib.h"
#include "predict/srmr.h"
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
Values atRate(Ears ears) {
  return valuesOf(kMeasure(ears[0].reference, ears[0].processed, ears[0].rateHz));
}
template <auto kMeasure>
Values withEar(Ears ears) {
  return valuesOf(kMeasure(ears[0].reference, ears[0].processed, *ears[0].audiogram));
}

/// The correlations follow the index without names: they are for training predictors.
Values haspiOf(Ears ears) {
  const auto& [reference, processed, rateHz, audiogram] = ears[0];
  const auto correlations = haspiCorrelations(reference, processed, *audiogram);
  Values values = valuesOf(correlations);
  if (correlations) values.insert(values.begin(), haspiNetwork(*correlations));
  return values;
}

Values mbstoiOf(Ears ears) {
  const EarSounds &left = ears.front(), &right = ears.back();
  return valuesOf(mbstoi({left.reference, right.reference}, {left.processed, right.processed}));
}

Values siiOf(Ears ears) {
  const auto& [reference, processed, rateHz, audiogram] = ears[0];
  return valuesOf(sii(reference, processed, rateHz, *audiogram));
}

Values estimatedSiiOf(Ears ears) {
  const auto& [reference, processed, rateHz, audiogram] = ears[0];
  return valuesOf(estimatedSii(processed, rateHz, *audiogram));
}

Values srmrOf(Ears ears) { return valuesOf(srmr(ears[0].processed, ears[0].rateHz)); }

Values loudnessOf(Ears ears) {
  const EarSounds &left = ears.front(), &right = ears.back();
  const double sones =
      loudness(left.processed, right.processed, left.rateHz, {*left.audiogram, *right.audiogram});
  return {sones, phonsOf(sones)};
}

constexpr Resampler::Params kShortFilter{10, 5}, kLongFilter{18, 5.65};
constexpr Measure::Rate fixed(size_t hz, Resampler::Params filter = kLongFilter) {
  return {hz, hz, filter};
}
constexpr Measure::Rate kEarRate = fixed(kEarRateHz, kShortFilter), kWideRate = fixed(32000);
constexpr Measure::Rate kSpeechRate{16000, 8000, kLongFilter};
static_assert(kPemoRateHz == kWideRate.hz && kRnonlinRateHz == kWideRate.hz);

constexpr Measure::Needs kKates{.rate = kEarRate, .ownEar = true};
constexpr Measure::Needs kPemo{.rate = kWideRate, .ownEar = true};

constexpr Measure distance(std::string_view name, Measure::Rate rate, Values (*compute)(Ears)) {
  return {name, kQuality, {rate}, compute, "", true};
}

constexpr std::array kMeasures{
    Measure{"haspi", kIntelligibility, kKates, haspiOf},
    Measure{"haspi-v1", kIntelligibility, kKates, withEar<haspiVersion1>},
    Measure{"sii", kIntelligibility, kKates, siiOf},
    Measure{"stoi", kIntelligibility, {fixed(kStoiRateHz)}, ofPair<stoi>},
    Measure{"estoi", kIntelligibility, {fixed(kStoiRateHz)}, ofPair<estoi>},
    Measure{"mbstoi", kIntelligibility, {.rate = fixed(kStoiRateHz), .bothEars = true}, mbstoiOf},
    Measure{"csii", kIntelligibility, {kSpeechRate}, atRate<csii>, "csii-low csii-mid csii-high"},
    Measure{"ncm", kIntelligibility, {kSpeechRate}, atRate<ncm>},
    Measure{"siib", kIntelligibility, {fixed(kSiibRateHz)}, ofPair<siib>, "", false, 20},
    Measure{"fwsnr", kIntelligibility, {kSpeechRate}, atRate<fwsnr>},
    Measure{"srmr", kIntelligibility, {.rate = kSpeechRate, .reference = false}, srmrOf},
    Measure{"sii-estimated",
            kIntelligibility,
            {.rate = kEarRate, .reference = false, .ownEar = true},
            estimatedSiiOf},

    Measure{"hasqi", kQuality, kKates, withEar<hasqi>, "hasqi-linear hasqi-nonlinear"},
    Measure{"psm", kQuality, kPemo, withEar<psm>, "psm-asym"},
    Measure{"psm-fb", kQuality, kPemo, withEar<psmFilterBank>, "psm-fb-asym"},
    Measure{"qc", kQuality, kPemo, withEar<qc>, "qc-asym qc-rising qc-rising-asym"},
    Measure{"moore-rnonlin", kQuality, {kWideRate}, ofPair<rnonlin>},
    distance("moore-d", kWideRate, atRate<linearDistortion>),
    distance("lpd", fixed(kLpdRateHz), ofPair<lpd>),
    distance("isd", kSpeechRate, atRate<isd>),
    distance("lar", kSpeechRate, atRate<lar>),
    distance("llr", kSpeechRate, atRate<llr>),
    distance("wssd", kSpeechRate, atRate<wssd>),

    Measure{"loudness",
            kLoudness,
            {.rate = kWideRate, .reference = false, .ownEar = true, .bothEars = true},
            loudnessOf,
            "loudness-phon"},
};

}  // namespace

std::span<const Measure> measures() { return kMeasures; }

}  // namespace earshot
