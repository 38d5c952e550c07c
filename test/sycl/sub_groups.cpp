// Sub-groups of 8, 16 and 32: ids, shuffles, votes, broadcast, reduce and scan.
#include "Check.h"

struct Lane {
  int size, id, select, left, right, flip, first, sum, scan, votes;
  double wide;
};
template <int S> class Shuffles;

template <int S> void shuffles(sycl::queue &q) {
  constexpr int n = 128;
  check::SharedArray<Lane> mem(q, n);
  Lane *out = mem.get();
  q.parallel_for<Shuffles<S>>(sycl::nd_range<1>{n, 64}, [=](sycl::nd_item<1> it) [[sycl::reqd_sub_group_size(S)]] {
     const auto sg = it.get_sub_group();
     const int x = it.get_global_id(0), l = sg.get_local_linear_id();
     Lane &r = out[x];
     r.size = sg.get_local_linear_range();
     r.id = l;
     r.select = sycl::select_from_group(sg, x, (l * 3) % S);
     r.left = sycl::shift_group_left(sg, x, 1);
     r.right = sycl::shift_group_right(sg, x, 2);
     r.flip = sycl::permute_group_by_xor(sg, x, 5);
     sycl::group_barrier(sg);
     r.first = sycl::group_broadcast(sg, x);
     r.sum = sycl::reduce_over_group(sg, l, sycl::plus<>());
     r.scan = sycl::exclusive_scan_over_group(sg, 2, sycl::plus<>());
     r.votes = sycl::any_of_group(sg, l == 3) + 2 * sycl::all_of_group(sg, l != 3);
     r.wide = sycl::permute_group_by_xor(sg, x + 0.5, 1);
   }).wait();
  for (int x = 0; x < n; ++x) {
    const Lane &r = out[x];
    const int l = x % S, base = x - l;
    EXPECT(r.size == S && r.id == l);
    EXPECT(r.select == base + (l * 3) % S && r.flip == (x ^ 5) && r.wide == (x ^ 1) + 0.5);
    EXPECT((l + 1 >= S || r.left == x + 1) && (l < 2 || r.right == x - 2));
    EXPECT(r.first == base && r.sum == S * (S - 1) / 2 && r.scan == 2 * l && r.votes == 1);
  }
}

int main() {
  sycl::queue q = check::weftQueue();
  check::section("size 8", [&] { shuffles<8>(q); });
  check::section("size 16", [&] { shuffles<16>(q); });
  check::section("size 32", [&] { shuffles<32>(q); });

  check::section("the device's own size, work-group of 37", [&] {
    check::SharedArray<int> mem(q, 37);
    int *ok = mem.get();
    q.parallel_for<class Ragged>(sycl::nd_range<1>{37, 37}, [=](sycl::nd_item<1> it) {
       const auto sg = it.get_sub_group();
       const unsigned count = sycl::reduce_over_group(sg, 1u, sycl::plus<>());
       ok[it.get_global_id(0)] = count == sg.get_local_linear_range() && count <= sg.get_max_local_range()[0] &&
                                 sg.get_group_linear_id() < sg.get_group_linear_range();
     }).wait();
    for (int i = 0; i < 37; ++i) EXPECT(ok[i] == 1);
  });
  return check::verdict();
}
