// The sums from which a correlation coefficient follows.
#pragma once

#include <algorithm>

#include "dsp/signal.h"

namespace earshot {

struct Moments {
  static Moments of(ConstSamples a, ConstSamples b) {
    Moments sums;
    for (size_t i = 0; i < a.size(); ++i) {
      const double p = a[i], q = b[i];
      sums.add({1, p, q, p * p, q * q, p * q});
    }
    return sums;
  }

  /// Adds the values behind `other`, each multiplied by `weight`.
  void add(const Moments& other, double weight = 1) {
    count += other.count;
    x += weight * other.x;
    y += weight * other.y;
    xx += weight * weight * other.xx;
    yy += weight * weight * other.yy;
    xy += weight * weight * other.xy;
  }

  /// Zero where either side is constant, to within single precision's rounding.
  double correlation() const {
    const double xSpread = xx - x * x / count, ySpread = yy - y * y / count;
    const bool varies = xSpread > 1e-6 * xx && ySpread > 1e-6 * yy;
    return varies ? std::clamp((xy - x * y / count) / std::sqrt(xSpread * ySpread), -1.0, 1.0) : 0;
  }

  double count = 0, x = 0, y = 0, xx = 0, yy = 0, xy = 0;
};

}  // namespace earshot
