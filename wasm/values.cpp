#include "values.h"

#include "listener/level.h"

namespace earshot::js {
namespace {

std::vector<double> numbers(const val& value) {
  return value.isUndefined() ? std::vector<double>{}
                             : emscripten::convertJSArrayToNumberVector<double>(value);
}

Lowering toLowering(const val& value) {
  if (value.isUndefined()) return {};
  using enum Lowering::Kind;
  const auto kind = value["kind"].as<std::string>();
  Lowering lowering{kComposition, value["cutoffHz"].as<double>(), value["ratio"].as<double>()};
  if (kind == "compression") lowering.kind = kCompression;
  if (kind == "transposition") lowering.kind = kTransposition;
  return lowering;
}

val fromAudiogram(const Audiogram& audiogram) {
  val value = val::object();
  value.set("frequenciesHz", val::array(audiogram.frequenciesHz));
  value.set("levelsDbHl", val::array(audiogram.levelsDbHl));
  if (!audiogram.airBoneGapsDb.empty())
    value.set("airBoneGapsDb", val::array(audiogram.airBoneGapsDb));
  return value;
}

}  // namespace

Audiogram toAudiogram(const val& value) {
  return {numbers(value["frequenciesHz"]), numbers(value["levelsDbHl"]),
          numbers(value["airBoneGapsDb"])};
}

Listener toListener(const val& value) {
  return {toAudiogram(value["left"]), toAudiogram(value["right"])};
}

EarFitting toEarFitting(const val& value) {
  EarFitting fitting{numbers(value["frequenciesHz"]), numbers(value["gainsDb"])};
  if (const val c = value["compression"]; !c.isUndefined()) {
    fitting.compression = Compression{numbers(c["softGainsDb"]), numbers(c["loudGainsDb"]),
                                      numbers(c["thresholdsDbSpl"]), c["attackMs"].as<double>(),
                                      c["releaseMs"].as<double>()};
  }
  if (const val most = value["maxOutputDbSpl"]; !most.isUndefined())
    fitting.maxOutputDbSpl = most.as<double>();
  return fitting;
}

Fitting toFitting(const val& value) {
  return {toEarFitting(value["left"]), toEarFitting(value["right"]), toLowering(value["lowering"])};
}

ListenerValue fromListener(const Listener& listener) {
  val value = val::object();
  value.set("left", fromAudiogram(listener.left));
  value.set("right", fromAudiogram(listener.right));
  return ListenerValue(value);
}

EarFittingValue fromEarFitting(const EarFitting& fitting) {
  val value = val::object();
  value.set("frequenciesHz", val::array(fitting.frequenciesHz));
  value.set("gainsDb", val::array(fitting.gainsDb));
  if (fitting.compression) {
    val c = val::object();
    c.set("softGainsDb", val::array(fitting.compression->softGainsDb));
    c.set("loudGainsDb", val::array(fitting.compression->loudGainsDb));
    c.set("thresholdsDbSpl", val::array(fitting.compression->thresholdsDbSpl));
    c.set("attackMs", fitting.compression->attackMs);
    c.set("releaseMs", fitting.compression->releaseMs);
    value.set("compression", c);
  }
  value.set("maxOutputDbSpl", fitting.maxOutput());
  return EarFittingValue(value);
}

Recording toRecording(const val& sound, double pascalsPerUnit) {
  const auto open = [sound, pascalsPerUnit](size_t ear) {
    return [sound, pascalsPerUnit, ear, start = 0UZ](Samples piece) mutable {
      // The view comes second: reading may call the core, and so move its memory.
      const val samples = sound.call<val>("read", ear, start, piece.size());
      view(piece).call<void>("set", samples);
      std::ranges::fill(piece.subspan(samples["length"].as<size_t>()), 0.0F);
      start += piece.size();
      scale(piece, pascalsPerUnit);
      sanitise(piece, kMaxPascals);
    };
  };
  return {sound["rateHz"].as<size_t>(), sound["channelCount"].as<size_t>(),
          sound["frames"].as<size_t>(), open};
}

EMSCRIPTEN_BINDINGS(values) {
  using emscripten::register_type;
  register_type<AudiogramValue>("import('../../web/formats/listener.ts').Audiogram");
  register_type<ListenerValue>("import('../../web/formats/listener.ts').Listener");
  register_type<EarFittingValue>("import('../../web/formats/fitting.ts').EarFitting");
  register_type<FittingValue>("import('../../web/formats/fitting.ts').Fitting");
  register_type<RecordingValue>("import('../../web/runtime/recording.ts').Recording");
  emscripten::register_optional<ListenerValue>();
  emscripten::register_optional<FittingValue>();
}

}  // namespace earshot::js
