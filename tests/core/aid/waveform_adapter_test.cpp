#include "aid/waveform_adapter.h"

#include <gtest/gtest.h>

#include "support/sounds.h"

namespace earshot {
namespace {

/// Through a network that only scales and delays.
Signal adapted(ConstSamples x, size_t rateHz, WaveformAdapter::Network network, float gain) {
  WaveformAdapter adapter(rateHz, network);
  Signal y, inside(network.delay);
  for (size_t start = 0; start < x.size() + rateHz / 10; start += 333) {
    const Signal asked = adapter.toNetwork(excerpt(x, static_cast<std::ptrdiff_t>(start), 333));
    EXPECT_EQ(asked.size() % network.hop, 0);
    inside = joined(inside, asked);
    const Signal answer = mixed(Signal(asked.size()), excerpt(inside, 0, asked.size()), gain);
    inside = excerpt(inside, std::ssize(asked), network.delay);
    y = joined(y, adapter.fromNetwork(answer));
  }
  y.resize(x.size());
  return y;
}

TEST(WaveformAdapter, SoundAboveTheNetworksBandIsCarriedAndTurnedDownWithIt) {
  for (const double rateHz : kRatesHz) {
    const Signal x = noise(65, 0.3, rateHz);
    for (const float gain : {1.0F, 0.25F}) {
      const Signal y = adapted(x, static_cast<size_t>(rateHz), {16000, 48, 32}, gain);
      EXPECT_LT(levelDbSpl(during(mixed(y, x, -gain), 0.01, 0.3, rateHz)), 65 - 60) << rateHz;
    }
  }
}

TEST(WaveformAdapter, ANetworkAtAHigherRateWithALongDelayLinesUp) {
  const Signal x = tone(1000, 65, 0.3, 22050);
  const Signal y = adapted(x, 22050, {48000, 480, 1000}, 1);
  EXPECT_LT(levelDbSpl(during(mixed(y, x, -1), 0.01, 0.29, 22050)), 65 - 60);
}

}  // namespace
}  // namespace earshot
