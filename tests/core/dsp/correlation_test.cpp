#include "dsp/correlation.h"

#include <gtest/gtest.h>

#include "support/sounds.h"

namespace earshot {
namespace {

TEST(FindDelay, FindsLargeAndNegativeDelaysEvenInvertedOrInNoise) {
  const Signal x = speech(65, 6, 16000);
  for (const std::ptrdiff_t delay : {0, 1, 137, -411, 21000, -17003}) {
    const Signal y = excerpt(x, -delay, x.size());
    EXPECT_EQ(findDelay(x, y, 16000), delay);
    EXPECT_EQ(findDelay(x, mixed(Signal(y.size()), y, -0.01F), 16000), delay);
    EXPECT_EQ(findDelay(x, mixed(y, noise(75, 6, 16000)), 16000), delay);
  }
}

TEST(FindDelay, ALoudToneThatIsWholePeriodsLateDoesNotHideTheDelay) {
  Signal x = tone(1000, 75, 2, 16000);
  // It swells a little, so that its middle is the loudest moment.
  scaleAlong(Samples(x).first(16000), 0.9F, 1);
  scaleAlong(Samples(x).last(16000), 1, 0.9F);
  const Signal words = speech(65, 4, 16000);
  x.append_range(words);
  for (const std::ptrdiff_t delay : {0, 16, 160, -1600})
    EXPECT_EQ(findDelay(x, excerpt(x, -delay, x.size()), 16000), delay);
}

TEST(FindDelay, EnvelopesDecideWhenTheWaveformIsLost) {
  const Signal x = speech(65, 6, 16000);
  Signal y = noise(94, 6, 16000);
  std::ranges::transform(y, delayed(x, 8000), y.begin(), std::multiplies{});
  EXPECT_NEAR(static_cast<double>(findDelay(x, y, 16000)), 8000, 64);
}

TEST(EnvelopeLag, ASharpPeakWinsOverANearlyEqualOneWhereverItFalls) {
  Signal a(3000);
  a[1500] = 1;
  for (const std::ptrdiff_t lag : {-50, -49, -48, 0, 100}) {
    Signal b = excerpt(a, -lag, a.size());
    // A broad rival, which has more weight but less height.
    for (size_t i = 1530; i < 1533; ++i) b[i] = 0.335F;
    EXPECT_EQ(envelopeLag(a, b, 200), lag);
  }
  EXPECT_EQ(envelopeLag(a, Signal(a.size()), 200), 0);
}

TEST(ComplexCorrelation, IsTheDirectSum) {
  const ComplexSignal a{noise(94, 0.1, 16000, 1), noise(94, 0.1, 16000, 2)};
  const ComplexSignal b{noise(94, 0.1, 16000, 3), noise(94, 0.1, 16000, 4)};
  const auto found = complexCorrelation(a, b, 50);
  for (const std::ptrdiff_t lag : {-50, -1, 0, 17, 50}) {
    const std::complex<double> direct{
        correlationAt(a.re, b.re, lag) + correlationAt(a.im, b.im, lag),
        correlationAt(a.re, b.im, lag) - correlationAt(a.im, b.re, lag)};
    EXPECT_LT(std::abs(found[static_cast<size_t>(lag + 50)] - direct), 0.01) << lag;
  }
}

TEST(FindDelay, UnrelatedSilentOrEmptySoundHasNone) {
  const Signal x = speech(65, 3, 16000);
  EXPECT_EQ(findDelay(x, noise(65, 3, 16000), 16000), 0);
  EXPECT_EQ(findDelay(noise(65, 3, 16000, 2), noise(65, 3, 16000), 16000), 0);
  EXPECT_EQ(findDelay(x, Signal(x.size()), 16000), 0);
  EXPECT_EQ(findDelay(x, {}, 16000), 0);
}

}  // namespace
}  // namespace earshot
