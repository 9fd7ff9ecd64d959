#include "dsp/eigen.h"

#include <algorithm>
#include <numeric>

namespace earshot {
namespace {

struct Tridiagonal {
  std::vector<double> diagonal;
  /// Entry i lies between rows i and i + 1.
  std::vector<double> beside;
  /// Row i is the direction of the original space that row i of this matrix stands for.
  Channels basis;
};

void subtractScaled(float* x, const float* v, float gain, size_t n) {
  size_t i = 0;
  for (; i + kLanes <= n; i += kLanes) store(x + i, load(x + i) - gain * load(v + i));
  for (; i < n; ++i) x[i] -= gain * v[i];
}

Tridiagonal reduced(Channels& a) {
  const size_t n = a.size();
  Tridiagonal t{std::vector<double>(n), std::vector<double>(n), Channels(n, Signal(n))};
  Signal w(n);
  // Each reflection is I − vvᵀ. Its v replaces the part of row k that it clears.
  for (size_t k = 0; k + 1 < n; ++k) {
    const size_t rest = n - k - 1;
    float* v = &a[k][k + 1];
    const double length = std::copysign(std::sqrt(dot(v, v, rest)), v[0]);
    t.beside[k] = -length;
    v[0] += static_cast<float>(length);
    scale({v, rest}, 1 / (std::sqrt(length * v[0]) + 1e-30));
    for (size_t i = 0; i < rest; ++i) w[i] = dot(&a[k + 1 + i][k + 1], v, rest);
    subtractScaled(w.data(), v, dot(w.data(), v, rest) / 2, rest);
    for (size_t i = 0; i < rest; ++i) {
      subtractScaled(&a[k + 1 + i][k + 1], v, w[i], rest);
      subtractScaled(&a[k + 1 + i][k + 1], w.data(), v[i], rest);
    }
  }
  for (size_t i = 0; i < n; ++i) {
    t.diagonal[i] = a[i][i];
    t.basis[i][i] = 1;
    for (size_t k = i; k-- > 0;) {
      const float* v = &a[k][k + 1];
      float* x = &t.basis[i][k + 1];
      subtractScaled(x, v, dot(x, v, n - k - 1), n - k - 1);
    }
  }
  return t;
}

void rotate(Signal& first, Signal& second, float c, float s) {
  float* a = first.data();
  float* b = second.data();
  for (size_t i = 0, n = first.size(); i < n; i += kLanes) {
    const Vec p = load(a + i), q = load(b + i);
    store(a + i, c * p + s * q);
    store(b + i, c * q - s * p);
  }
}

/// One implicit QR step on rows `first` to `last`, which shrinks the last entry beside them.
void chase(Tridiagonal& t, size_t first, size_t last) {
  auto &d = t.diagonal, &e = t.beside;
  const double half = (d[last - 1] - d[last]) / 2, corner = e[last - 1];
  const double shift =
      d[last] - corner * corner / (half + std::copysign(std::hypot(half, corner), half));
  double x = d[first] - shift, bulge = e[first];
  for (size_t k = first; k < last; ++k) {
    const double r = std::sqrt(x * x + bulge * bulge), c = x / r, s = bulge / r;
    if (k > first) e[k - 1] = r;
    const double gap = d[k + 1] - d[k], moved = s * (s * gap + 2 * c * e[k]);
    x = e[k] = c * s * gap + (c * c - s * s) * e[k];
    d[k] += moved;
    d[k + 1] -= moved;
    if (k + 1 < last) {
      bulge = s * e[k + 1];
      e[k + 1] *= c;
    }
    rotate(t.basis[k], t.basis[k + 1], static_cast<float>(c), static_cast<float>(s));
  }
}

}  // namespace

Channels eigenvectors(Channels rows) {
  const size_t n = rows.size();
  float largest = 1e-30F;
  for (const Signal& row : rows) largest = std::max(largest, peak(row));
  for (Signal& row : rows) scale(row, 1 / largest);
  Tridiagonal t = reduced(rows);
  for (Signal& row : t.basis) row.resize(roundUp(n, kLanes));

  const auto coupled = [&t](size_t i) {
    return std::abs(t.beside[i]) >
           1e-6 * (std::abs(t.diagonal[i]) + std::abs(t.diagonal[i + 1])) + 1e-9;
  };
  for (size_t last = n - 1; last > 0;) {
    size_t first = last;
    while (first > 0 && coupled(first - 1)) --first;
    if (first == last)
      --last;
    else
      chase(t, first, last);
  }

  std::vector<size_t> order(n);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, std::greater{}, [&t](size_t i) { return t.diagonal[i]; });
  for (size_t i = 0; i < n; ++i) std::copy_n(t.basis[order[i]].begin(), n, rows[i].begin());
  return rows;
}

}  // namespace earshot
