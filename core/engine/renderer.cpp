#include "engine/renderer.h"

#include <map>

#include "listener/level.h"

namespace earshot {
namespace {

/// A call's worth of hops, and those in the block before it, must fit in one request.
constexpr size_t kBufferHops = NetworkLink::kMaxFrames - 4;
/// Time for a request, and for the delay of the network that answers it.
constexpr size_t kSlackHops = NetworkLink::kMaxFrames + 32;

/// Designing a class's filters takes as long as simulating several seconds, so they are kept.
const LossModel& preparedModel(const Timing& timing, const PathDesign& design) {
  thread_local std::map<double, LossModel> models;
  LossModel& model = models.try_emplace(timing.rateHz, timing).first->second;
  for (const EarLoss& loss : design.losses) {
    if (loss.impaired) model.prepare(loss.lossClass);
  }
  return model;
}

}  // namespace

Renderer::Renderer(const Params& params, const PathDesign& design)
    : timing_(params.rateHz),
      pascalsPerUnit_(params.pascalsPerUnit),
      path_(timing_, params.channels),
      reblocker_(params.channels, timing_.blockFrames),
      buffers_(params.channels, Signal(kBufferHops * NoiseReducer::hopAt(params.rateHz))) {
  path_.restart(preparedModel(timing_, design), design);
  if (params.denoiser == Denoiser::kNone) return;
  const size_t slackHops =
      params.denoiser >= Denoiser::kMaskMvdr && !params.withoutSlack ? kSlackHops : 0;
  noiseReducer_ = std::make_unique<NoiseReducer>(params.rateHz, params.channels, slackHops);
  noiseReducer_->select(params.denoiser);
  noiseReducer_->setStrengthDb(params.strengthDb);
  noiseReducer_->restart(slackHops);
}

void Renderer::process(size_t frames) noexcept {
  reblocker_.process(buffers_, frames, [this](Channels& block) {
    for (Signal& channel : block) {
      scale(channel, pascalsPerUnit_);
      sanitise(channel, kMaxPascals);
    }
    if (noiseReducer_) noiseReducer_->process(block);
    path_.amplify(block);
    path_.simulate(block);
    for (Signal& channel : block) scale(channel, 1 / pascalsPerUnit_);
  });
}

size_t Renderer::delayFrames() const noexcept {
  return reblocker_.delayFrames() + path_.aidDelayFrames() + timing_.delayFrames +
         (noiseReducer_ ? noiseReducer_->delayFrames() : 0);
}

}  // namespace earshot
