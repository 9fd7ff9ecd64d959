#include "fit/projection.h"

#include <gtest/gtest.h>

namespace earshot {
namespace {

TEST(Projection, FindsTheNearestPointWithinTheLimits) {
  using Move = std::array<float, 2>;
  const std::vector<Limit<2>> limits{{{1, 1}, 2}, {{0, -1}, 0}};
  const auto expectAt = [&](Move wanted, float most, Move nearest) {
    const Move found = projected(wanted, limits, most);
    for (size_t i = 0; i < 2; ++i) EXPECT_NEAR(found[i], nearest[i], 1e-4) << wanted[0];
  };
  expectAt({0.5, 1}, 9, {0.5, 1});
  expectAt({3, 2}, 9, {1.5, 0.5});
  expectAt({6, 1}, 9, {2, 0});
  expectAt({4, 2}, 1.2F, {1.2F, 0.8F});
}

}  // namespace
}  // namespace earshot
