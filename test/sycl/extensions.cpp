// DPC++'s extensions that libraries commonly use.
#include "Check.h"

#include <sycl/ext/intel/math.hpp>

namespace oneapi = sycl::ext::oneapi;

int main() {
  sycl::queue q = check::weftQueue();
  constexpr int n = 64;
  const check::SharedArray<float> memory(q, 2 * n);
  float *p = memory.get();

  check::section("bfloat16, whose conversions are linked in at run time", [&] {
    q.parallel_for(n, [=](sycl::id<1> i) {
       p[i] = oneapi::bfloat16(257.f + 2 * int(i)) * oneapi::bfloat16(2.f);
     }).wait();
    for (int i = 0; i < n; ++i) EXPECT(p[i] == 2 * (256 + 4 * ((i + 1) / 2)));
  });

  check::section("Intel's math functions", [&] {
    q.parallel_for(n, [=](sycl::id<1> i) { p[i] = sycl::ext::intel::math::saturate(int(i) / 32.f); }).wait();
    for (int i = 0; i < n; ++i) EXPECT(p[i] == std::min(i / 32.f, 1.f));
  });

  check::section("group_local_memory, with a constructor that one work-item runs", [&] {
    struct Shared {
      float base, values[n / 2];
    };
    q.parallel_for(sycl::nd_range<1>{n, n / 2}, [=](sycl::nd_item<1> item) {
       const auto shared = oneapi::group_local_memory<Shared>(item.get_group(), Shared{100.f * item.get_group(0), {}});
       shared->values[item.get_local_id(0)] += item.get_local_id(0);
       sycl::group_barrier(item.get_group());
       p[item.get_global_id(0)] = shared->base + shared->values[n / 2 - 1 - item.get_local_id(0)];
     }).wait();
    for (int i = 0; i < n; ++i) EXPECT(p[i] == 100 * (i / 32) + 31 - i % 32);
  });

  check::section("copies and fills in two dimensions", [&] {
    q.fill(p, 0.f, 2 * n).wait();
    q.ext_oneapi_fill2d(p, 8, 5.f, 3, 4).wait();
    q.ext_oneapi_copy2d(p + 1, 8, p + n, 4, 3, 4).wait();
    for (int i = 0; i < 16; ++i) EXPECT(p[n + i] == (i % 4 < 2 ? 5 : 0));
  });

  check::section("a rounded range in three dimensions", [&] {
    const sycl::range<3> range{1027, 3, 5};
    const check::SharedArray<int> counts(q, range.size());
    q.parallel_for(range, [count = counts.get()](sycl::item<3> item) {
       count[item.get_linear_id()] += item[2] + 1;
     }).wait();
    for (size_t i = 0; i < range.size(); ++i) EXPECT(counts.get()[i] == int(i % 5 + 1));
  });

  check::section("sub-group masks and block loads", [&] {
    for (int i = 0; i < n; ++i) p[i] = i;
    q.parallel_for(sycl::nd_range<1>{n, 32}, [=](sycl::nd_item<1> item) [[sycl::reqd_sub_group_size(16)]] {
       const sycl::sub_group group = item.get_sub_group();
       const size_t i = item.get_global_id(0);
       float value = 0;
       oneapi::experimental::group_load(group, p + i / 16 * 16, value);
       p[n + i] = value + oneapi::group_ballot(group, int(value) % 4 == 0).count();
     }).wait();
    for (int i = 0; i < n; ++i) EXPECT(p[n + i] == i + 4);
  });
  return check::verdict();
}
