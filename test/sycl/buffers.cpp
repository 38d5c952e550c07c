// Buffers and accessors: 1-3 dimensions, ranged accessors, sub-buffers, copies.
#include "Check.h"
#include <numeric>

int main() {
  sycl::queue q = check::weftQueue();

  check::section("vector add, prime size (range rounding)", [&] {
    constexpr size_t n = 10007;
    std::vector<float> a(n), b(n, 2.f), c(n);
    std::iota(a.begin(), a.end(), 0.f);
    {
      sycl::buffer A{a}, B{b}, C{c};
      q.submit([&](sycl::handler &h) {
        sycl::accessor x{A, h, sycl::read_only}, y{B, h, sycl::read_only};
        sycl::accessor z{C, h, sycl::write_only, sycl::no_init};
        h.parallel_for<class VectorAdd>(n, [=](sycl::id<1> i) { z[i] = x[i] + y[i]; });
      });
    }
    for (size_t i = 0; i < n; ++i) EXPECT(c[i] == i + 2.f);
  });

  check::section("2-D fill, ranged accessor, rectangular copies", [&] {
    sycl::buffer<int, 2> B{{20, 30}}, C{{4, 5}};
    const sycl::range<2> window{4, 5};
    const sycl::id<2> origin{2, 3};
    std::vector<int> in(20, 7), out(20);
    q.submit([&](sycl::handler &h) { h.fill(sycl::accessor{B, h, sycl::write_only}, -1); });
    q.submit([&](sycl::handler &h) { h.copy(in.data(), sycl::accessor{B, h, window, origin}); });
    q.submit([&](sycl::handler &h) {
      sycl::accessor w{B, h, window, origin};
      h.parallel_for<class Window>(window, [=](sycl::item<2> it) { w[it] += it.get_linear_id(); });
    });
    q.submit([&](sycl::handler &h) {
      h.copy(sycl::accessor{B, h, window, origin, sycl::read_only}, sycl::accessor{C, h, sycl::write_only});
    });
    q.submit([&](sycl::handler &h) {
       h.copy(sycl::accessor{B, h, window, origin, sycl::read_only}, out.data());
     }).wait();
    sycl::host_accessor b{B, sycl::read_only}, c{C, sycl::read_only};
    for (int i = 0; i < 20; ++i) EXPECT(out[i] == 7 + i && c[i / 5][i % 5] == 7 + i);
    EXPECT(b[0][0] == -1 && b[2][8] == -1 && b[19][29] == -1);
  });

  check::section("3-D range", [&] {
    sycl::buffer<long, 3> B{{3, 5, 7}};
    q.submit([&](sycl::handler &h) {
      sycl::accessor a{B, h, sycl::write_only};
      h.parallel_for<class Cube>(B.get_range(), [=](sycl::id<3> i) { a[i] = i[0] * 100 + i[1] * 10 + i[2]; });
    });
    sycl::host_accessor r{B};
    for (int i = 0; i < 105; ++i) EXPECT(r[i / 35][i / 7 % 5][i % 7] == i / 35 * 100 + i / 7 % 5 * 10 + i % 7);
  });

  check::section("sub-buffer, use_host_ptr, buffer copy", [&] {
    std::vector<int> v(2048, 1), w(2048);
    {
      sycl::buffer<int> B{v.data(), v.size(), {sycl::property::buffer::use_host_ptr{}}};
      sycl::buffer<int> upper{B, 1024, 1024};
      sycl::buffer W{w};
      q.submit([&](sycl::handler &h) {
        sycl::accessor a{upper, h};
        h.parallel_for<class Upper>(1024, [=](sycl::id<1> i) { a[i] += 4; });
      });
      q.submit([&](sycl::handler &h) {
        h.copy(sycl::accessor{B, h, sycl::read_only}, sycl::accessor{W, h, sycl::write_only});
      });
    }
    for (int i = 0; i < 2048; ++i) EXPECT(v[i] == (i < 1024 ? 1 : 5) && w[i] == v[i]);
  });
  return check::verdict();
}
