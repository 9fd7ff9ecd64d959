// The nearest point that keeps within a set of linear limits, by Hildreth's (1957) method.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

namespace earshot {

/// A move must have a dot product with `slopes` of at most `room`.
template <std::size_t kSize>
struct Limit {
  std::array<float, kSize> slopes{};
  float room = 0;
};

/// The move nearest to `wanted` that keeps the limits, and changes nothing by more than `most`.
/// Where that is too little to keep them, it goes as far towards them as it can.
template <std::size_t kSize>
std::array<float, kSize> projected(std::array<float, kSize> wanted,
                                   const std::vector<Limit<kSize>>& limits, float most) {
  constexpr int kSweeps = 300;
  const auto held = [most](float x) { return std::clamp(x, -most, most); };
  std::vector<float> pushes(limits.size());
  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    for (std::size_t j = 0; j < limits.size(); ++j) {
      const auto& [slopes, room] = limits[j];
      float excess = -room, size = 1e-12F;
      for (std::size_t i = 0; i < kSize; ++i) {
        excess += slopes[i] * held(wanted[i]);
        size += slopes[i] * slopes[i];
      }
      const float push = std::max(excess / size, -pushes[j]);
      pushes[j] += push;
      for (std::size_t i = 0; i < kSize; ++i) wanted[i] -= push * slopes[i];
    }
  }
  std::ranges::transform(wanted, wanted.begin(), held);
  return wanted;
}

}  // namespace earshot
