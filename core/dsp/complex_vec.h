// Four complex numbers at a time.
#pragma once

#include <complex>

#include "dsp/simd.h"

namespace earshot {

struct ComplexVec {
  void set(size_t lane, std::complex<double> value) {
    re[lane] = static_cast<float>(value.real());
    im[lane] = static_cast<float>(value.imag());
  }

  Vec re, im;
};

inline ComplexVec operator+(ComplexVec a, ComplexVec b) { return {a.re + b.re, a.im + b.im}; }
inline ComplexVec operator+(ComplexVec z, Vec x) { return {z.re + x, z.im}; }
inline ComplexVec operator*(Vec gain, ComplexVec z) { return {gain * z.re, gain * z.im}; }
inline ComplexVec operator*(ComplexVec a, ComplexVec b) {
  return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

inline Vec norm(ComplexVec z) { return z.re * z.re + z.im * z.im; }
inline Vec abs(ComplexVec z) { return sqrt(norm(z)); }
inline ComplexVec flushed(ComplexVec z) { return {flushed(z.re), flushed(z.im)}; }

/// The sum of `a`'s conjugates times `b`.
inline ComplexVec dot(const ComplexVec* a, const ComplexVec* b, size_t n) {
  ComplexVec total{};
  for (size_t i = 0; i < n; ++i) {
    total.re += a[i].re * b[i].re + a[i].im * b[i].im;
    total.im += a[i].re * b[i].im - a[i].im * b[i].re;
  }
  return total;
}

}  // namespace earshot
