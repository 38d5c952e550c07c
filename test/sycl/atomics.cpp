// atomic_ref on integers and floating point, in global, generic and local memory.
#include "Check.h"

using order = sycl::memory_order;
using scope = sycl::memory_scope;
using space = sycl::access::address_space;
constexpr int n = 4096;
template <class T> class Arithmetic;

template <class T> void arithmetic(sycl::queue &q) {
  check::SharedArray<T> mem(q, 6);
  T *p = mem.get();
  p[1] = p[2] = n;
  q.submit([&](sycl::handler &h) {
     sycl::local_accessor<T> partial{1, h};
     h.parallel_for<Arithmetic<T>>(sycl::nd_range<1>{n, 64}, [=](sycl::nd_item<1> it) {
       using global = sycl::atomic_ref<T, order::relaxed, scope::device, space::global_space>;
       using generic = sycl::atomic_ref<T, order::relaxed, scope::device>;
       sycl::atomic_ref<T, order::relaxed, scope::work_group, space::local_space> local{partial[0]};
       const T x = it.get_global_id(0) + 1;
       global{p[0]}.fetch_add(T(1));
       global{p[1]}.fetch_sub(T(1));
       generic{p[2]}.fetch_min(x);
       generic{p[3]}.fetch_max(x);
       T old = generic{p[4]}.load();
       while (!generic{p[4]}.compare_exchange_weak(old, old + 2)) {
       }
       if (it.get_group().leader()) local.store(T(0));
       sycl::group_barrier(it.get_group());
       local += T(1);
       sycl::group_barrier(it.get_group());
       if (it.get_group().leader()) global{p[5]} += local.exchange(T(0));
     });
   }).wait();
  EXPECT(p[0] == n && p[1] == 0 && p[2] == 1 && p[3] == n && p[4] == 2 * n && p[5] == n);
}

int main() {
  sycl::queue q = check::weftQueue();
  check::section("int", [&] { arithmetic<int>(q); });
  check::section("unsigned long long", [&] { arithmetic<unsigned long long>(q); });
  check::section("float", [&] { arithmetic<float>(q); });
  check::section("double", [&] { arithmetic<double>(q); });

  check::section("bitwise, stronger orders, system scope, fence", [&] {
    check::SharedArray<unsigned> mem(q, 3);
    unsigned *p = mem.get();
    p[1] = ~0u;
    q.parallel_for<class Bitwise>(n, [=](sycl::id<1> id) {
       const unsigned i = id;
       sycl::atomic_ref<unsigned, order::acq_rel, scope::device>{p[0]} |= 1u << i % 32;
       sycl::atomic_fence(order::seq_cst, scope::device);
       sycl::atomic_ref<unsigned, order::seq_cst, scope::system>{p[1]} &= ~(1u << i % 16);
       sycl::atomic_ref<unsigned, order::relaxed, scope::device>{p[2]} ^= i + 1;
     }).wait();
    EXPECT(p[0] == ~0u && p[1] == 0xffff0000u && p[2] == n);
  });
  return check::verdict();
}
