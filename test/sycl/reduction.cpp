// sycl::reduction: scalar, several at once, custom operator, span, buffer.
#include "Check.h"

struct Best {
  int value, index;
};

int main() {
  sycl::queue q = check::weftQueue();
  constexpr int n = 10000;

  check::section("int sum over a range", [&] {
    check::SharedArray<int> sum(q, 1);
    q.parallel_for<class Sum>(sycl::range<1>{n}, sycl::reduction(sum.get(), sycl::plus<>()),
                              [=](sycl::id<1> i, auto &s) { s += int(i); })
        .wait();
    EXPECT(*sum.get() == n * (n - 1) / 2);
  });

  check::section("double sum and float maximum over an nd_range", [&] {
    check::SharedArray<double> sum(q, 1);
    check::SharedArray<float> max(q, 1);
    q.parallel_for<class Two>(sycl::nd_range<1>{n, 100}, sycl::reduction(sum.get(), sycl::plus<>()),
                              sycl::reduction(max.get(), sycl::maximum<>()),
                              [=](sycl::nd_item<1> it, auto &s, auto &m) {
                                s += 0.25;
                                m.combine(float(it.get_global_id(0) % 977));
                              })
        .wait();
    EXPECT(*sum.get() == n / 4 && *max.get() == 976.f);
  });

  check::section("custom type and operator", [&] {
    check::SharedArray<Best> best(q, 1);
    auto larger = [](Best a, Best b) { return a.value >= b.value ? a : b; };
    q.parallel_for<class ArgMax>(sycl::range<1>{n}, sycl::reduction(best.get(), Best{-1, -1}, larger),
                                 [=](sycl::id<1> id, auto &b) {
                                   const int i = id;
                                   b.combine({i == 4321 ? 1000 : i % 100, i});
                                 })
        .wait();
    EXPECT(best.get()->value == 1000 && best.get()->index == 4321);
  });

  check::section("span histogram", [&] {
    check::SharedArray<int> bins(q, 8);
    q.parallel_for<class Histogram>(sycl::nd_range<1>{n, 50},
                                    sycl::reduction(sycl::span<int, 8>{bins.get(), 8}, 0, sycl::plus<>()),
                                    [=](sycl::nd_item<1> it, auto &b) { b[it.get_global_id(0) % 8] += 1; })
        .wait();
    for (int i = 0; i < 8; ++i) EXPECT(bins.get()[i] == n / 8);
  });

  check::section("float sum into a buffer, initialize_to_identity", [&] {
    float sum = 99;
    {
      sycl::buffer<float> B{&sum, 1};
      q.submit([&](sycl::handler &h) {
        auto r = sycl::reduction(B, h, sycl::plus<>(), sycl::property::reduction::initialize_to_identity{});
        h.parallel_for<class IntoBuffer>(sycl::range<2>{100, 100}, r, [=](sycl::id<2>, auto &s) { s += 0.5f; });
      });
    }
    EXPECT(sum == 5000.f);
  });
  return check::verdict();
}
