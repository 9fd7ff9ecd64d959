#include "dsp/eigen.h"

#include <gtest/gtest.h>

#include "dsp/random.h"

namespace earshot {
namespace {

TEST(Eigenvectors, AreOrthonormalOrderedAndOnlyScaledByTheMatrix) {
  Random random;
  for (const auto [size, rank] : {std::array<size_t, 2>{1, 1}, {2, 2}, {37, 60}, {50, 7}, {5, 0}}) {
    Channels data(size, Signal(rank)), matrix(size, Signal(size));
    for (Signal& row : data) std::ranges::generate(row, std::ref(random));
    for (size_t i = 0; i < size * size; ++i)
      matrix[i / size][i % size] = static_cast<float>(product(data[i / size], data[i % size]));
    const Channels axes = eigenvectors(matrix);
    double last = 1e9;
    for (size_t a = 0; a < size; ++a) {
      Signal image(size);
      for (size_t i = 0; i < size; ++i) image[i] = static_cast<float>(product(matrix[i], axes[a]));
      const double value = product(image, axes[a]);
      EXPECT_LE(value, last + 1e-4);
      last = value;
      for (size_t b = 0; b < size; ++b) {
        ASSERT_NEAR(product(axes[a], axes[b]), a == b ? 1 : 0, 1e-4);
        ASSERT_NEAR(image[b], value * axes[a][b], 1e-3);
      }
    }
  }
}

}  // namespace
}  // namespace earshot
