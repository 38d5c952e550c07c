// SYCL built-in functions on float, double, integers, vec and marray.
#include "Check.h"

template <class T> class Scalars;

template <class T> void scalars(sycl::queue &q, double tolerance) {
  constexpr int n = 64, m = 14;
  check::SharedArray<T> mem(q, n * m);
  T *out = mem.get();
  q.parallel_for<Scalars<T>>(n, [=](sycl::id<1> i) {
     using sycl::access::address_space, sycl::access::decorated;
     const T x = T(i[0] + 1) / 8;
     T cosine, *r = out + i * m;
     r[0] = sycl::sincos(x, sycl::address_space_cast<address_space::private_space, decorated::no>(&cosine));
     r[1] = cosine, r[2] = sycl::exp(x), r[3] = sycl::log(x), r[4] = sycl::pow(x, T(2.5));
     r[5] = sycl::sqrt(x), r[6] = sycl::rsqrt(x), r[7] = sycl::erf(x), r[8] = sycl::tanh(x);
     r[9] = sycl::atan2(x, T(2)), r[10] = sycl::fma(x, x, x), r[11] = sycl::floor(x);
     r[12] = sycl::clamp(x, T(1), T(2)), r[13] = sycl::isnan(x) + 2 * sycl::isfinite(x);
   }).wait();
  for (int i = 0; i < n; ++i) {
    const double x = (i + 1) / 8.0;
    const double want[m] = {std::sin(x),
                            std::cos(x),
                            std::exp(x),
                            std::log(x),
                            std::pow(x, 2.5),
                            std::sqrt(x),
                            1 / std::sqrt(x),
                            std::erf(x),
                            std::tanh(x),
                            std::atan2(x, 2),
                            x * x + x,
                            std::floor(x),
                            std::fmin(std::fmax(x, 1), 2),
                            2};
    for (int k = 0; k < m; ++k) EXPECT(check::near(out[i * m + k], want[k], tolerance));
  }
}

int main() {
  sycl::queue q = check::weftQueue();
  check::section("float", [&] { scalars<float>(q, 1e-5); });
  check::section("double", [&] { scalars<double>(q, 1e-13); });

  check::section("vec and marray", [&] {
    check::SharedArray<sycl::float4> vectors(q, 4);
    check::SharedArray<float> numbers(q, 4);
    sycl::float4 *v = vectors.get();
    float *f = numbers.get();
    v[0] = {1, 4, 9, 16};
    q.single_task<class Vectors>([=] {
       const sycl::float4 x = v[0], reversed = x.swizzle<3, 2, 1, 0>();
       v[1] = sycl::sqrt(x) + reversed;
       v[2] = (x * 0.3f).convert<int, sycl::rounding_mode::rtp>().convert<float>();
       v[3] = sycl::select(x, -x, x > 5.f);
       const sycl::float3 a{x[0], 0, 0}, b{0, x[1], 0};
       f[0] = sycl::dot(x, x), f[1] = sycl::length(sycl::cross(a, b));
       f[2] = sycl::exp2(sycl::marray<float, 5>{x[1]})[4];
       f[3] = sycl::native::sqrt(x[3]);
     }).wait();
    EXPECT(check::near(v[1][0], 17, 1e-5) && check::near(v[1][3], 5, 1e-5));
    EXPECT(v[2][0] == 1 && v[2][1] == 2 && v[2][2] == 3 && v[2][3] == 5 && v[3][1] == 4 && v[3][2] == -9);
    EXPECT(f[0] == 354 && check::near(f[1], 4, 1e-5) && check::near(f[2], 16, 1e-5) && check::near(f[3], 4, 1e-2));
  });

  check::section("integer functions", [&] {
    check::SharedArray<unsigned> mem(q, 7);
    unsigned *u = mem.get();
    u[0] = 0xf0000100u;
    q.single_task<class Integers>([=] {
       const unsigned x = u[0];
       u[1] = sycl::popcount(x), u[2] = sycl::clz(x >> 4), u[3] = sycl::ctz(x);
       u[4] = sycl::mul_hi(x, 16u), u[5] = sycl::add_sat(x, x), u[6] = sycl::rotate(x, 4u);
     }).wait();
    EXPECT(u[1] == 5 && u[2] == 4 && u[3] == 8 && u[4] == 15 && u[5] == ~0u && u[6] == 0x100f);
  });
  return check::verdict();
}
