// Bindings for trials.
#include "engine/engine.h"
#include "trial/digit_track.h"
#include "trial/preference_search.h"
#include "trial/stimuli.h"
#include "values.h"

namespace earshot::js {
namespace {

template <typename Change>
EarFittingValue changed(const EarFittingValue& fitting, const Change& change) {
  return fromEarFitting(change(toEarFitting(fitting)));
}

void bindFittings() {
  using namespace emscripten;
  value_object<Goldilocks>("Goldilocks")
      .field("loudness", &Goldilocks::loudnessDb)
      .field("fullness", &Goldilocks::fullnessDb)
      .field("crispness", &Goldilocks::crispnessDb);
  value_object<Wheels>("Wheels")
      .field("loudness", &Wheels::loudnessDb)
      .field("tilt", &Wheels::tiltDb);
  value_object<GainCap>("GainCap")
      .field("mostGainDb", &GainCap::mostGainDb)
      .field("mostSpeechGainDb", &GainCap::mostSpeechGainDb)
      .field("mostOutputDbSpl", &GainCap::mostOutputDbSpl);
  function("withGoldilocks(start, setting)", changed<Goldilocks>);
  function("withWheels(start, setting)", changed<Wheels>);
  function("capped(fitting, cap)", changed<GainCap>);
  function(
      "capAround(comfortable, mostGainDb, headroomDb, sceneExcessDb)",
      +[](const EarFittingValue& comfortable, double mostDb, double headroomDb, double excessDb) {
        return GainCap::around(toEarFitting(comfortable), {mostDb, headroomDb, excessDb});
      });
  function("volumeForOutputDb(mostOutputDbSpl)", Engine::volumeForOutputDb);
  constant("fullScaleDbSpl", Engine::kFullScaleDbSpl);
}

void bindProcedures() {
  using namespace emscripten;
  value_object<DigitTrack::Result>("DigitResult")
      .field("thresholdDb", &DigitTrack::Result::thresholdDb)
      .field("deviationDb", &DigitTrack::Result::deviationDb)
      .field("atLimit", &DigitTrack::Result::atLimit);
  class_<DigitTrack>("DigitTrack")
      .constructor(+[](size_t triplets, double startSnrDb) {
        return std::make_unique<DigitTrack>(DigitTrack::Params{triplets, startSnrDb});
      })
      .function("triplet", &DigitTrack::triplet)
      .function("snrDb", &DigitTrack::snrDb)
      .function("answer(right)", &DigitTrack::answer)
      .function("done", &DigitTrack::done)
      .function("result", &DigitTrack::result);

  enum_<PreferenceSearch::Choice>("Choice")
      .value("first", PreferenceSearch::Choice::kFirst)
      .value("second", PreferenceSearch::Choice::kSecond)
      .value("neither", PreferenceSearch::Choice::kNeither);
  value_object<PreferenceSearch::Pair>("GoldilocksPair")
      .field("first", &PreferenceSearch::Pair::first)
      .field("second", &PreferenceSearch::Pair::second);
  class_<PreferenceSearch>("PreferenceSearch")
      .constructor(+[](const FittingValue& start, const GainCap& left, const GainCap& right,
                       std::uint32_t seed) {
        return std::make_unique<PreferenceSearch>(toFitting(start), std::array{left, right}, seed);
      })
      .function("pair", &PreferenceSearch::pair)
      .function("answer(choice)", &PreferenceSearch::answer)
      .function("estimate", &PreferenceSearch::estimate);
}

void bindStimuli() {
  using emscripten::function;
  function(
      "hugginsNoise(rateHz, withPitch, seed)",
      +[](double rateHz, bool withPitch, std::uint32_t seed) {
        return copiesOf(hugginsNoise(rateHz, withPitch, seed));
      });
  function(
      "utterance(recording, rateHz)",
      +[](const Floats& x, double rateHz) { return copyOf(utterance(toSignal(x), rateHz)); });
  function(
      "noiseLike(speech, rateHz)",
      +[](const Floats& x, double rateHz) { return copyOf(noiseLike(toSignal(x), rateHz)); });
  function(
      "lowPassAnchor(loop, rateHz)",
      +[](const Floats& x, double rateHz) { return copyOf(lowPassAnchor(toSignal(x), rateHz)); });
  function(
      "clippedAnchor(loop)", +[](const Floats& x) { return copyOf(clippedAnchor(toSignal(x))); });
}

}  // namespace

EMSCRIPTEN_BINDINGS(trial) {
  bindFittings();
  bindProcedures();
  bindStimuli();
}

}  // namespace earshot::js
