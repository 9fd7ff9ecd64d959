// Bindings for noise reduction, and for the exchange with its networks.
#include "aid/noise_reducer.h"
#include "aid/waveform_adapter.h"
#include "arrays.h"

namespace earshot::js {

EMSCRIPTEN_BINDINGS(denoising) {
  using namespace emscripten;
  const auto borrowed = return_value_policy::reference();

  enum_<Denoiser>("Denoiser")
      .value("none", Denoiser::kNone)
      .value("wiener", Denoiser::kWiener)
      .value("directional", Denoiser::kDirectional)
      .value("mvdr", Denoiser::kMvdr)
      .value("maskMvdr", Denoiser::kMaskMvdr)
      .value("mask", Denoiser::kMask)
      .value("waveform", Denoiser::kWaveform);
  constant("linkFrames", NetworkLink::kMaxFrames);
  function("denoiserHop(rateHz)", NoiseReducer::hopAt);

  class_<NetworkLink>("NetworkLink")
      .function("waitingFrames", &NetworkLink::waitingFrames)
      .function("take", &NetworkLink::take)
      .function("deliver(firstFrame, frames)", &NetworkLink::deliver)
      .function("transfer", +[](NetworkLink& link) { return view(link.transfer()); });

  class_<NoiseReducer>("NoiseReducer")
      .function("select(denoiser)", &NoiseReducer::select)
      .function("setStrengthDb(db)", &NoiseReducer::setStrengthDb)
      .function("networkShare", &NoiseReducer::networkShare)
      .function("attenuationDb", &NoiseReducer::attenuationDb)
      .function(
          "mask", +[](NoiseReducer& reducer) { return &reducer.masks(); }, borrowed,
          nonnull<ret_val>())
      .function(
          "waveform", +[](NoiseReducer& reducer) { return &reducer.waveforms(); }, borrowed,
          nonnull<ret_val>());

  value_object<WaveformAdapter::Network>("WaveformLayout")
      .field("rateHz", &WaveformAdapter::Network::rateHz)
      .field("hop", &WaveformAdapter::Network::hop)
      .field("delay", &WaveformAdapter::Network::delay);
  class_<WaveformAdapter>("WaveformAdapter")
      .constructor<size_t, const WaveformAdapter::Network&>()
      .function(
          "toNetwork(sound)",
          +[](WaveformAdapter& adapter, const Floats& x) {
            return copyOf(adapter.toNetwork(toSignal(x)));
          })
      .function(
          "fromNetwork(answer)", +[](WaveformAdapter& adapter, const Floats& y) {
            return copyOf(adapter.fromNetwork(toSignal(y)));
          });
}

}  // namespace earshot::js
