// Bindings for the live engine and the file renderer.
#include "engine/engine.h"
#include "engine/renderer.h"
#include "values.h"

namespace earshot::js {
namespace {

val bytesOf(const PathDesign& design) {
  return val(
      emscripten::typed_memory_view(sizeof design, reinterpret_cast<const std::uint8_t*>(&design)));
}

Bytes designPath(double rateHz, const std::optional<ListenerValue>& loss,
                 const std::optional<FittingValue>& fitting) {
  const auto listener = loss.transform(toListener);
  const auto aids = fitting.transform(toFitting);
  return bytesOf(PathDesign::of(rateHz, listener, aids)).call<Bytes>("slice");
}

Bytes designImplants() { return bytesOf(PathDesign::ofImplants()).call<Bytes>("slice"); }

PathDesign designFrom(const Bytes& bytes) {
  PathDesign design;
  bytesOf(design).call<void>("set", bytes);
  return design;
}

template <typename Chain>
FloatsList buffersOf(Chain& chain) {
  return listOf<FloatsList>(chain.buffers(), view);
}

}  // namespace

EMSCRIPTEN_BINDINGS(chain) {
  using namespace emscripten;
  const auto borrowed = return_value_policy::reference();

  function("designPath(rateHz, loss, fitting)", designPath);
  function("designImplants", designImplants);

  enum_<Tinnitus::Kind>("TinnitusKind")
      .value("tone", Tinnitus::Kind::kTone)
      .value("hiss", Tinnitus::Kind::kHiss)
      .value("crickets", Tinnitus::Kind::kCrickets);
  value_object<Tinnitus::Params>("TinnitusParams")
      .field("kind", &Tinnitus::Params::kind)
      .field("pitchHz", &Tinnitus::Params::pitchHz)
      .field("levelDbSpl", &Tinnitus::Params::levelDbSpl)
      .field("left", &Tinnitus::Params::left)
      .field("right", &Tinnitus::Params::right);

  enum_<Engine::Use>("EngineUse")
      .value("simulator", Engine::Use::kSimulator)
      .value("trialOfSimulatedLoss", Engine::Use::kTrialOfSimulatedLoss)
      .value("trialOfOwnLoss", Engine::Use::kTrialOfOwnLoss);
  constant("engineFullScaleDbSpl", Engine::kFullScaleDbSpl);
  class_<Engine>("Engine")
      .constructor<double, Engine::Use>()
      .function("buffers", buffersOf<Engine>)
      .function("process(frames)", &Engine::process)
      .function("start(microphone, mayHowl)", &Engine::start)
      .function("fadeUpSlowly", &Engine::fadeUpSlowly)
      .function("stop", &Engine::stop)
      .function("silent", &Engine::silent)
      .function("setVolumeDb(db)", &Engine::setVolumeDb)
      .function(
          "setLevelMatched(on)",
          +[](Engine& engine, bool on) { engine.paths().setLevelMatched(on); })
      .function(
          "changePath(design)",
          +[](Engine& engine, const Bytes& design) { engine.paths().change(designFrom(design)); })
      .function(
          "mixer", +[](Engine& engine) { return &engine.mixer(); }, borrowed, nonnull<ret_val>())
      .function(
          "noiseReducer", +[](Engine& engine) { return &engine.noiseReducer(); }, borrowed,
          nonnull<ret_val>())
      .function(
          "setTinnitus(params)",
          +[](Engine& engine, const Tinnitus::Params& params) { engine.tinnitus().set(params); })
      .function(
          "tinnitusLimited", +[](Engine& engine) { return engine.tinnitus().limited(); })
      .function("tooLoud", &Engine::tooLoud)
      .function("howled", &Engine::howled)
      .function("delayFrames", &Engine::delayFrames);

  value_object<Renderer::Params>("RendererParams")
      .field("rateHz", &Renderer::Params::rateHz)
      .field("channels", &Renderer::Params::channels)
      .field("denoiser", &Renderer::Params::denoiser)
      .field("strengthDb", &Renderer::Params::strengthDb)
      .field("pascalsPerUnit", &Renderer::Params::pascalsPerUnit)
      .field("withoutSlack", &Renderer::Params::withoutSlack);
  class_<Renderer>("Renderer")
      .constructor(+[](const Renderer::Params& params, const Bytes& design) {
        return std::make_unique<Renderer>(params, designFrom(design));
      })
      .function("buffers", buffersOf<Renderer>)
      .function("process(frames)", &Renderer::process)
      .function("delayFrames", &Renderer::delayFrames)
      .function("noiseReducer", &Renderer::noiseReducer, borrowed);
}

}  // namespace earshot::js
