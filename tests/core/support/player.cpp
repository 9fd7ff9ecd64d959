#include "support/player.h"

namespace earshot {

Player::Player(double rate, const PathDesign& design, bool microphone, Engine::Use use)
    : rateHz(rate), engine(rate, use) {
  engine.mixer().setLevels(kOwnLevels);
  engine.paths().change(design);
  engine.start(microphone);
}

Channels Player::play(ConstSamples talker, ConstSamples background) {
  Channels heard(kEars, Signal(talker.size()));
  Channels& buffers = engine.buffers();
  for (size_t start = 0; start < talker.size(); start += callFrames) {
    const size_t frames = std::min(callFrames, talker.size() - start);
    for (size_t c = 0; c < buffers.size(); ++c) {
      const ConstSamples source = c % Mixer::kDeckChannels / kEars == 1 ? background : talker;
      if (source.empty()) {
        std::fill_n(buffers[c].begin(), frames, 0.0F);
      } else {
        std::copy_n(&source[start], frames, buffers[c].begin());
      }
    }
    engine.process(frames);
    for (size_t ear = 0; ear < kEars; ++ear)
      std::copy_n(buffers[ear].begin(), frames, &heard[ear][start]);
    everTooLoud |= engine.tooLoud();
    if (betweenCalls) betweenCalls();
  }
  for (Signal& ear : heard) scale(ear, dbSplToPascals(Engine::kFullScaleDbSpl));
  return heard;
}

float splatter(ConstSamples x) {
  Signal y(x.begin(), x.end());
  constexpr size_t kOrder = 6;
  for (size_t pass = 0; pass < kOrder; ++pass) {
    for (size_t i = y.size() - 1; i > 0; --i) y[i] = (y[i] - y[i - 1]) / 2;
  }
  return peak(ConstSamples(y).subspan(kOrder));
}

double worstExcessDb(const Channels& heard, ConstSamples typical, double rateHz) {
  const size_t span = framesIn(0.4, rateHz);
  const double floor = std::pow(dbSplToPascals(0), 2) * static_cast<double>(span);
  const auto square = [](double x) { return x * x; };
  double worst = 0;
  for (const Signal& ear : heard) {
    double ours = 0, theirs = 0;
    for (size_t i = 0; i < ear.size(); ++i) {
      ours += square(ear[i]) - (i < span ? 0 : square(ear[i - span]));
      theirs += square(typical[i]) - (i < span ? 0 : square(typical[i - span]));
      if (std::isnan(ours)) return INFINITY;
      worst = std::max(worst, ours / std::max(theirs, floor));
    }
  }
  return gainToDb(worst) / 2;
}

}  // namespace earshot
