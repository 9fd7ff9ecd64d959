#include <gtest/gtest.h>

#include <cfenv>

#include "support/allocations.h"
#include "support/ears.h"
#include "support/player.h"
#include "support/sounds.h"

namespace earshot {
namespace {

/// Between them these use every part of the chain, in every class of loss.
std::vector<PathDesign> everyKindOfPath(double rateHz) {
  std::vector<PathDesign> designs{PathDesign{}, PathDesign::ofImplants()};
  using enum Lowering::Kind;
  for (const auto& [name, rule, kind] : {std::tuple{"woman-50", "nal-r", kNone},
                                         {"N1", "fig6", kComposition},
                                         {"S1", "camfit", kTransposition},
                                         {"mixed", "camfit", kNone},
                                         {"N5", "half-gain", kCompression}}) {
    Fitting fitting = prescribed(rule, preset(name));
    fitting.lowering.kind = kind;
    designs.push_back(PathDesign::of(rateHz, preset(name), fitting));
  }
  return designs;
}

void changeEverything(Engine& engine, const PathDesign& design, size_t turn) {
  const auto level = static_cast<float>(90 + turn % 5);
  engine.paths().change(design);
  engine.paths().setLevelMatched(turn % 2 == 1);
  engine.noiseReducer().select(static_cast<Denoiser>(turn % 7));
  engine.tinnitus().set(
      {static_cast<Tinnitus::Kind>(turn % 3), 50 * level, 40, true, turn % 2 == 0});
  engine.mixer().setLevels({level, level - 3, level, turn % 4 == 0});
  engine.mixer().switchDeck(1);
  engine.setVolumeDb(90 - level);
}

TEST(RealTime, TheAllocationCounterCounts) {
  const size_t before = allocationsSoFar();
  const RealFft fft(64);
  EXPECT_GT(allocationsSoFar(), before);
}

TEST(RealTime, TheAudioThreadNeverAllocates) {
  using enum Engine::Use;
  for (const auto& [rateHz, use] : {std::pair{16000.0, kSimulator},
                                    {44100, kSimulator},
                                    {96000, kSimulator},
                                    {22050, kTrialOfSimulatedLoss}}) {
    const std::vector<PathDesign> designs = everyKindOfPath(rateHz);
    const Signal x = noise(65, 1, 128);
    const size_t runFrames = framesIn(0.1, rateHz);
    Engine engine(rateHz, use);
    engine.mixer().setLevels(kOwnLevels);
    const auto run = [&](size_t tenthsOfSeconds) {
      for (size_t frames = 0; frames < tenthsOfSeconds * runFrames; frames += x.size()) {
        for (Signal& buffer : engine.buffers()) std::ranges::copy(x, buffer.begin());
        engine.process(x.size());
        answer(engine.noiseReducer(), 0.5F);
      }
    };
    const size_t before = allocationsSoFar();
    for (const bool microphone : {false, true}) {
      engine.start(microphone);
      for (size_t turn = 0; turn < designs.size(); ++turn) {
        changeEverything(engine, designs[turn], turn);
        run(1);
      }
      EXPECT_GT(peak(engine.buffers()[0]), 0);
      engine.stop();
      run(2);
      EXPECT_TRUE(engine.silent());
    }
    EXPECT_EQ(allocationsSoFar(), before) << rateHz;
  }
}

TEST(RealTime, BlockSizeDoesNotChangeTheLiveOutput) {
  const std::vector<PathDesign> designs = everyKindOfPath(22050);
  const Signal talker = speech(65, 0.25, 22050), background = noise(55, 0.25, 22050);
  const auto heardInCallsOf = [&](size_t frames) {
    Player player(22050, {});
    player.callFrames = frames;
    Signal heard;
    for (size_t turn = 0; turn < designs.size(); ++turn) {
      changeEverything(player.engine, designs[turn], turn);
      heard = joined(heard, player.play(talker, background)[0]);
    }
    return heard;
  };
  const Signal usual = heardInCallsOf(128);
  EXPECT_GT(levelDbSpl(usual), 30);
  for (const size_t frames : {1U, 37U, 1024U})
    EXPECT_EQ(largestDifference(heardInCallsOf(frames), usual), 0) << frames;
}

TEST(RealTime, BlockSizeDoesNotChangeARenderedFile) {
  const Signal x = mixed(speech(65, 0.4, 44100), noise(55, 0.4, 44100));
  for (const PathDesign& design : everyKindOfPath(44100)) {
    const auto renderedInCallsOf = [&](size_t frames) {
      Renderer renderer({44100, 1, Denoiser::kWiener, 20, 1, false}, design);
      return inBlocks(x, frames, [&](Signal& block) {
        std::ranges::copy(block, renderer.buffers()[0].begin());
        renderer.process(frames);
        std::copy_n(renderer.buffers()[0].begin(), frames, block.begin());
      });
    };
    const Signal usual = renderedInCallsOf(128);
    for (const size_t frames : {1U, 37U, 10000U})
      EXPECT_EQ(largestDifference(renderedInCallsOf(frames), usual), 0) << frames;
  }
}

TEST(RealTime, SilenceLeavesNoDenormalsToSlowItDown) {
  for (const double rateHz : {16000, 48000}) {
    const std::vector<PathDesign> designs = everyKindOfPath(rateHz);
    const Signal sound = noise(80, 0.3, rateHz), silence(framesIn(0.6, rateHz));
    Player player(rateHz, {}, true);
    for (size_t turn = 0; turn < designs.size(); ++turn) {
      changeEverything(player.engine, designs[turn], turn);
      player.play(sound);
      player.play(silence);
      std::feclearexcept(FE_ALL_EXCEPT);
      player.play(silence);
      EXPECT_FALSE(std::fetestexcept(FE_UNDERFLOW)) << "path " << turn << " at " << rateHz;
    }
  }
}

}  // namespace
}  // namespace earshot
