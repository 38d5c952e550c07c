// 16-bit floating point: sycl::half (aspect fp16) and the bfloat16 extension.
#include "Check.h"
#include <sycl/ext/oneapi/bfloat16.hpp>

int main() {
  sycl::queue q = check::weftQueue();
  constexpr int n = 64;

  check::section("half and half4", [&] {
    check::SharedArray<sycl::half> mem(q, 3 * n);
    sycl::half *h = mem.get();
    for (int i = 0; i < n; ++i) h[i] = i / 8.f;
    const sycl::half two = 2.f;
    q.parallel_for<class Half>(n, [=](sycl::id<1> i) {
       const sycl::half4 v{h[i]};
       h[n + i] = h[i] * two + sycl::sqrt(h[i]);
       h[2 * n + i] = sycl::fma(v, v, v).convert<float>()[3] + sycl::sin(h[i]);
     }).wait();
    for (int i = 0; i < n; ++i) {
      const double x = i / 8.0;
      EXPECT(check::near(float(h[n + i]), 2 * x + std::sqrt(x), 4e-3));
      EXPECT(check::near(float(h[2 * n + i]), x * x + x + std::sin(x), 4e-3));
    }
  });

  check::section("bfloat16", [&] {
    using sycl::ext::oneapi::bfloat16;
    check::SharedArray<float> mem(q, n);
    float *f = mem.get();
    for (int i = 0; i < n; ++i) f[i] = i;
    q.parallel_for<class BFloat>(n, [=](sycl::id<1> i) { f[i] = bfloat16(f[i]) * bfloat16(2.f); }).wait();
    for (int i = 0; i < n; ++i) EXPECT(f[i] == 2 * i);
  });
  return check::verdict();
}
