// Work-group algorithms: reduce, scan, broadcast, votes and the joint_* forms.
#include "Check.h"

struct Item {
  int sum, inclusive, exclusive, third, votes;
  float max;
  double total;
  long min;
};
struct Logic {
  int product;
  unsigned bit_or, bit_and, bit_xor;
  bool all;
};

int main() {
  sycl::queue q = check::weftQueue();
  constexpr int size = 48, n = 2 * size;

  check::section("over_group: plus, minimum, maximum, broadcast, votes", [&] {
    check::SharedArray<Item> mem(q, n);
    Item *out = mem.get();
    q.parallel_for<class OverGroup>(sycl::nd_range<1>{n, size}, [=](sycl::nd_item<1> it) {
       const auto g = it.get_group();
       const int l = it.get_local_id(0), x = it.get_global_id(0);
       out[x] = {sycl::reduce_over_group(g, l, sycl::plus<>()),
                 sycl::inclusive_scan_over_group(g, l, sycl::plus<>()),
                 sycl::exclusive_scan_over_group(g, l, sycl::plus<>()),
                 sycl::group_broadcast(g, x, 3),
                 sycl::any_of_group(g, l == 7) + 2 * sycl::all_of_group(g, l != 7) + 4 * sycl::none_of_group(g, l < 0),
                 sycl::reduce_over_group(g, float(l), sycl::maximum<>()),
                 sycl::reduce_over_group(g, 0.5, sycl::plus<>()),
                 sycl::reduce_over_group(g, long(-l), sycl::minimum<>())};
     }).wait();
    for (int x = 0; x < n; ++x) {
      const Item &r = out[x];
      const int l = x % size;
      EXPECT(r.sum == size * (size - 1) / 2 && r.inclusive == l * (l + 1) / 2 && r.exclusive == r.inclusive - l);
      EXPECT(r.third == x - l + 3 && r.votes == 5 && r.max == size - 1 && r.total == size / 2 && r.min == 1 - size);
    }
  });

  check::section("over_group: multiplies, bitwise and logical operators", [&] {
    check::SharedArray<Logic> mem(q, size);
    Logic *out = mem.get();
    q.parallel_for<class Operators>(sycl::nd_range<1>{size, size}, [=](sycl::nd_item<1> it) {
       const auto g = it.get_group();
       const unsigned l = it.get_local_id(0);
       out[l] = {sycl::reduce_over_group(g, l < 5 ? 2 : 1, sycl::multiplies<>()),
                 sycl::reduce_over_group(g, l, sycl::bit_or<>()),
                 sycl::reduce_over_group(g, l | 256u, sycl::bit_and<>()),
                 sycl::reduce_over_group(g, l + 1, sycl::bit_xor<>()),
                 sycl::reduce_over_group(g, l < 99, sycl::logical_and<bool>())};
     }).wait();
    for (int l = 0; l < size; ++l)
      EXPECT(out[l].product == 32 && out[l].bit_or == 63 && out[l].bit_and == 256 && out[l].bit_xor == 48 &&
             out[l].all);
  });

  check::section("joint_reduce, joint scans, joint_any_of", [&] {
    constexpr int m = 1000;
    check::SharedArray<int> mem(q, 3 * m + 2);
    int *in = mem.get(), *inclusive = in + m, *exclusive = in + 2 * m, *result = in + 3 * m;
    for (int i = 0; i < m; ++i) in[i] = i;
    q.parallel_for<class Joint>(sycl::nd_range<1>{size, size}, [=](sycl::nd_item<1> it) {
       const auto g = it.get_group();
       const int sum = sycl::joint_reduce(g, in, in + m, sycl::plus<>());
       sycl::joint_inclusive_scan(g, in, in + m, inclusive, sycl::plus<>());
       sycl::joint_exclusive_scan(g, in, in + m, exclusive, 5, sycl::plus<>());
       const bool found = sycl::joint_any_of(g, in, in + m, [](int v) { return v == 777; });
       if (g.leader()) result[0] = sum, result[1] = found;
     }).wait();
    EXPECT(result[0] == m * (m - 1) / 2 && result[1] == 1);
    for (int i = 0; i < m; ++i) EXPECT(inclusive[i] == i * (i + 1) / 2 && exclusive[i] == 5 + i * (i - 1) / 2);
  });
  return check::verdict();
}
