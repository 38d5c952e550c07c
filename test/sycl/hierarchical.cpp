// Hierarchical parallelism: group-scope variables and private_memory.
#include "Check.h"

int main() {
  sycl::queue q = check::weftQueue();
  constexpr int groups = 5, size = 32;

  check::section("given work-group size", [&] {
    check::SharedArray<int> mem(q, groups * size);
    int *out = mem.get();
    q.submit([&](sycl::handler &h) {
       h.parallel_for_work_group<class Reverse>(sycl::range<1>{groups}, sycl::range<1>{size}, [=](sycl::group<1> g) {
         int tile[size];
         const int base = 1000 * g.get_group_id(0);
         sycl::private_memory<int> own{g};
         g.parallel_for_work_item([&](sycl::h_item<1> it) { own(it) = tile[it.get_local_id(0)] = it.get_local_id(0); });
         g.parallel_for_work_item([&](sycl::h_item<1> it) {
           out[it.get_global_id(0)] = base + 2 * tile[size - 1 - it.get_local_id(0)] + own(it);
         });
       });
     }).wait();
    for (int i = 0; i < groups * size; ++i) EXPECT(out[i] == 1000 * (i / size) + 2 * (size - 1) - i % size);
  });

  check::section("logical range, work-group size left to the runtime", [&] {
    check::SharedArray<int> mem(q, groups * 50);
    int *out = mem.get();
    q.submit([&](sycl::handler &h) {
       h.parallel_for_work_group<class Logical>(sycl::range<1>{groups}, [=](sycl::group<1> g) {
         g.parallel_for_work_item(sycl::range<1>{50}, [&](sycl::h_item<1> it) {
           out[g.get_group_id(0) * 50 + it.get_logical_local_id(0)] += 1;
         });
       });
     }).wait();
    for (int i = 0; i < groups * 50; ++i) EXPECT(out[i] == 1);
  });
  return check::verdict();
}
