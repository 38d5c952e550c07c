// C++ standard library calls in kernels: <cmath>, <complex>, <cstring>.
#include "Check.h"
#include <complex>
#include <cstring>

template <class T> class CMath;
template <class T> class Complex;

template <class T> void real_functions(T x, T *r) {
  int exponent;
  r[0] = std::sin(x), r[1] = std::exp(x), r[2] = std::log1p(x), r[3] = std::pow(x, T(1.5));
  r[4] = std::hypot(x, T(3)), r[5] = std::tgamma(x), r[6] = std::fmod(x, T(0.75)), r[7] = std::cbrt(x);
  r[8] = std::frexp(x, &exponent), r[9] = exponent, r[10] = std::round(x), r[11] = std::erfc(x);
}

template <class T> void complex_functions(T x, std::complex<T> *r) {
  const std::complex<T> a{x, 1}, b{T(0.5), -x};
  r[0] = a * b, r[1] = a / b, r[2] = std::exp(a), r[3] = std::sqrt(a), r[4] = std::log(b);
  r[5] = {std::abs(a), std::arg(a)};
}

// Runs fn on the device and on the host, and compares its m results.
template <class Name, class T, class R, int m, void (*fn)(T, R *)> void compare(sycl::queue &q, double tolerance) {
  constexpr int n = 32;
  check::SharedArray<R> mem(q, n * m);
  R *out = mem.get();
  q.parallel_for<Name>(n, [=](sycl::id<1> i) { fn(T(i[0] + 1) / 8, out + i * m); }).wait();
  for (int i = 0; i < n; ++i) {
    R want[m];
    fn(T(i + 1) / 8, want);
    for (int k = 0; k < m; ++k) {
      const double error = std::abs(out[i * m + k] - want[k]) / (1 + std::abs(want[k]));
      if (!(error <= tolerance)) std::printf("  result %d at x=%g: error %g\n", k, (i + 1) / 8.0, error);
      EXPECT(error <= tolerance);
    }
  }
}

int main() {
  sycl::queue q = check::weftQueue();
  using std::complex;
  // Loose: icpx's default -fp-model turns std::sin and std::exp on float into native_sin and native_exp.
  check::section("<cmath>, float", [&] { compare<CMath<float>, float, float, 12, real_functions>(q, 1e-3); });
  check::section("<cmath>, double", [&] { compare<CMath<double>, double, double, 12, real_functions>(q, 1e-13); });
  check::section("complex<float>",
                 [&] { compare<Complex<float>, float, complex<float>, 6, complex_functions>(q, 1e-5); });
  check::section("complex<double>",
                 [&] { compare<Complex<double>, double, complex<double>, 6, complex_functions>(q, 1e-13); });
  check::section("memset and memcpy", [&] {
    check::SharedArray<char> mem(q, 64);
    char *c = mem.get();
    c[63] = 21;
    q.single_task<class Bytes>([=] {
       std::memset(c, 'x', c[63]);
       std::memcpy(c + 32, c, c[63]);
     }).wait();
    EXPECT(c[20] == 'x' && c[21] == 0 && c[52] == 'x' && c[53] == 0);
  });
  return check::verdict();
}
