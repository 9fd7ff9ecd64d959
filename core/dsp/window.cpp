#include "dsp/window.h"

#include <algorithm>

namespace earshot {
namespace {

/// libc++ has no std::cyl_bessel_i.
double besselI0(double x) {
  double total = 1;
  double term = 1;
  for (int k = 1; term > 1e-10 * total; ++k) {
    term *= x * x / (4.0 * k * k);
    total += term;
  }
  return total;
}

}  // namespace

Signal hann(size_t size, double margin) {
  Signal window(size);
  const double span = static_cast<double>(size) - 1 + 2 * margin;
  for (size_t i = 0; i < size; ++i) {
    window[i] = static_cast<float>(
        0.5 - 0.5 * std::cos(2 * kPi * (static_cast<double>(i) + margin) / span));
  }
  return window;
}

Signal hamming(size_t size) {
  Signal window = hann(size, 0);
  for (float& weight : window) weight = 0.08F + 0.92F * weight;
  return window;
}

Signal quarterHopWindow(size_t hop) {
  Signal window = hann(4 * hop, 0.5);
  scale(window, 1 / std::sqrt(1.5));
  return window;
}

double kaiser(double position, double beta) {
  return besselI0(beta * std::sqrt(std::max(0.0, 1 - position * position))) / besselI0(beta);
}

WindowPair lowDelayWindows(size_t size, size_t hop) {
  const Signal rise = hann(2 * (size - hop), 0.5);
  WindowPair pair{Signal(size), hann(2 * hop, 0.5)};
  const size_t overlapStart = size - 2 * hop;
  for (size_t i = 0; i < size; ++i) {
    pair.analysis[i] = std::sqrt(i < size - hop ? rise[i] : pair.synthesis[i - overlapStart]);
  }
  for (size_t i = 0; i < 2 * hop; ++i) pair.synthesis[i] /= pair.analysis[overlapStart + i];
  return pair;
}

}  // namespace earshot
