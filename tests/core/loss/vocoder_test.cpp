#include <gtest/gtest.h>

#include "support/ears.h"
#include "support/sounds.h"

namespace earshot {
namespace {

TEST(Vocoder, KeepsSpeechsLevelAndPausesButNotItsWaveform) {
  for (const double rateHz : {16000, 44100, 96000}) {
    const Signal x = speech(65, 2, rateHz), y = rendered(x, rateHz, PathDesign::ofImplants());
    EXPECT_NEAR(levelDbSpl(y), 65, 2) << rateHz;
    EXPECT_LT(levelDbSpl(during(y, 1.5, 2, rateHz)), 0);
    EXPECT_LT(peak(crossCorrelation(x, y, framesIn(0.02, rateHz))),
              0.25 * std::sqrt(energy(x) * energy(y)));
  }
}

TEST(Vocoder, AToneBecomesNoiseNearItsPitch) {
  const Signal y = rendered(tone(2000, 65, 1, 16000), 16000, PathDesign::ofImplants());
  EXPECT_LT(toneDbSpl(y, 2000, 16000), levelDbSpl(y) - 15);
  EXPECT_GT(bandDbSpl(y, 1400, 2800, 16000), levelDbSpl(y) - 1);
}

}  // namespace
}  // namespace earshot
