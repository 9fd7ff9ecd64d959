// Bindings for the measures.
#include "engine/simulated_recording.h"
#include "predict/audibility.h"
#include "predict/scorer.h"
#include "predict/sii.h"
#include "predict/unmasking.h"
#include "predict/words.h"
#include "values.h"

namespace earshot::js {
namespace {

EMSCRIPTEN_DECLARE_VAL_TYPE(MeasureRows);
EMSCRIPTEN_DECLARE_VAL_TYPE(ScoreLists);

val describe(const Measure& measure) {
  constexpr std::array kGroups{"intelligibility", "quality", "loudness"};
  val row = val::object();
  row.set("name", std::string(measure.name));
  row.set("group", kGroups[static_cast<size_t>(measure.group)]);
  row.set("parts", std::string(measure.parts));
  row.set("needsReference", measure.needs.reference);
  row.set("hasOwnEar", measure.needs.ownEar);
  row.set("isDistance", measure.isDistance);
  row.set("advisedSeconds", measure.advisedSeconds);
  return row;
}

ScoreLists scoreEars(const Numbers& rows, const std::optional<RecordingValue>& reference,
                     const RecordingValue& processed, double pascalsPerUnit,
                     const ListenerValue& listenerValue) {
  const Listener listener = toListener(listenerValue);
  Comparison sounds{toRecording(reference.value_or(processed), pascalsPerUnit),
                    toRecording(processed, pascalsPerUnit),
                    {}};
  if (listener.left.hasLoss() || listener.right.hasLoss())
    sounds.simulated = simulatedRecording(sounds.processed, listener);
  std::vector<const Measure*> wanted;
  for (const float row : toSignal(rows)) wanted.push_back(&measures()[static_cast<size_t>(row)]);
  return listOf<ScoreLists>(score(wanted, sounds, listener), [](const EarValues& ears) {
    return listOf<val>(ears, [](const Values& values) { return val::array(values); });
  });
}

double audibilityOf(const RecordingValue& value, size_t ear, double pascalsPerUnit,
                    const AudiogramValue& audiogram) {
  const Recording sound = toRecording(value, pascalsPerUnit);
  return audibility(sound.frames, sound.open(ear), static_cast<double>(sound.rateHz),
                    toAudiogram(audiogram));
}

double siiOfLevels(const Numbers& speechDb, const Numbers& noiseDb, const Numbers& thresholdsDbHl) {
  const auto bandsOf = [](const Numbers& levels) {
    SpeechBands bands{};
    for (size_t band = 0; band < bands.size(); ++band) bands[band] = levels[band].as<double>();
    return bands;
  };
  return speechIntelligibilityIndex(bandsOf(speechDb), bandsOf(noiseDb), bandsOf(thresholdsDbHl));
}

double unmaskingDb(const FloatsList& speech, const FloatsList& noise, double noiseDbSpl,
                   double rateHz, const ListenerValue& listener,
                   const std::optional<FittingValue>& fitting) {
  const Listener ears =
      fitting ? aidedThresholds(toListener(listener), toFitting(*fitting)) : toListener(listener);
  return binauralUnmaskingDb(toChannels(speech), toChannels(noise), noiseDbSpl, rateHz, ears);
}

}  // namespace

EMSCRIPTEN_BINDINGS(prediction) {
  using namespace emscripten;
  register_type<MeasureRows>("import('../../web/runtime/measures.ts').MeasureRow[]");
  register_type<ScoreLists>("number[][][]");
  register_optional<RecordingValue>();
  value_object<Words>("Words")
      .field("percent", &Words::percent)
      .field("lowPercent", &Words::lowPercent)
      .field("highPercent", &Words::highPercent);

  function("audibility(sound, ear, pascalsPerUnit, audiogram)", audibilityOf);
  function("siiOfLevels(speechDb, noiseDb, thresholdsDbHl)", siiOfLevels);
  function("withSpread(percent)", withSpread);
  function("measures", +[] { return listOf<MeasureRows>(measures(), describe); });
  function("binauralUnmaskingDb(speech, noise, noiseDbSpl, rateHz, listener, fitting)",
           unmaskingDb);
  function("scoreEars(rows, reference, processed, pascalsPerUnit, listener)", scoreEars);
  function(
      "wordsUnderstood(haspi, audiogram, audibleShare)",
      +[](double haspi, const AudiogramValue& audiogram, double audibleShare) {
        return wordsUnderstood(haspi, toAudiogram(audiogram), audibleShare);
      });
}

}  // namespace earshot::js
