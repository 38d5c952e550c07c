// nd_range kernels: local memory and barriers in loops.
#include "Check.h"

int main() {
  sycl::queue q = check::weftQueue();

  check::section("tiled matrix multiply", [&] {
    constexpr size_t n = 64, tile = 16;
    std::vector<float> a(n * n), b(n * n), c(n * n);
    for (size_t i = 0; i < n * n; ++i) a[i] = i % 7, b[i] = i % 5;
    {
      sycl::buffer<float, 2> A{a.data(), {n, n}}, B{b.data(), {n, n}}, C{c.data(), {n, n}};
      q.submit([&](sycl::handler &h) {
        sycl::accessor x{A, h, sycl::read_only}, y{B, h, sycl::read_only};
        sycl::accessor z{C, h, sycl::write_only, sycl::no_init};
        sycl::local_accessor<float, 2> tx{{tile, tile}, h}, ty{{tile, tile}, h};
        h.parallel_for<class Matmul>(sycl::nd_range<2>{{n, n}, {tile, tile}}, [=](sycl::nd_item<2> it) {
          const size_t row = it.get_global_id(0), col = it.get_global_id(1);
          const size_t r = it.get_local_id(0), s = it.get_local_id(1);
          float sum = 0;
          for (size_t t = 0; t < n; t += tile) {
            tx[r][s] = x[row][t + s];
            ty[r][s] = y[t + r][col];
            sycl::group_barrier(it.get_group());
            for (size_t k = 0; k < tile; ++k) sum += tx[r][k] * ty[k][s];
            sycl::group_barrier(it.get_group());
          }
          z[row][col] = sum;
        });
      });
    }
    for (size_t i = 0; i < n * n; ++i) {
      float want = 0;
      for (size_t k = 0; k < n; ++k) want += a[i / n * n + k] * b[k * n + i % n];
      EXPECT(c[i] == want);
    }
  });

  check::section("async copy and tree sum, required work-group size", [&] {
    constexpr size_t groups = 4, size = 128;
    std::vector<int> in(groups * size), out(groups);
    for (size_t i = 0; i < in.size(); ++i) in[i] = i;
    {
      sycl::buffer I{in}, O{out};
      q.submit([&](sycl::handler &h) {
        sycl::accessor x{I, h}, y{O, h};
        sycl::local_accessor<int> t{size, h};
        h.parallel_for<class TreeSum>(
            sycl::nd_range<1>{groups * size, size}, [=](sycl::nd_item<1> it) [[sycl::reqd_work_group_size(size)]] {
              constexpr auto yes = sycl::access::decorated::yes;
              const size_t l = it.get_local_id(0), g = it.get_group(0);
              it.wait_for(it.async_work_group_copy(t.get_multi_ptr<yes>(), x.get_multi_ptr<yes>() + g * size, size));
              for (size_t step = size / 2; step > 0; step /= 2) {
                it.barrier(sycl::access::fence_space::local_space);
                if (l < step) t[l] += t[l + step];
              }
              if (l == 0) y[g] = t[0];
            });
      });
    }
    for (size_t g = 0; g < groups; ++g) EXPECT(out[g] == int(g * size * size + size * (size - 1) / 2));
  });

  check::section("one generic pointer into global, local or private memory", [&] {
    check::SharedArray<int> mem(q, 96);
    int *p = mem.get();
    q.submit([&](sycl::handler &h) {
       sycl::local_accessor<int> t{24, h};
       h.parallel_for<class Generic>(sycl::nd_range<1>{96, 24}, [=](sycl::nd_item<1> it) {
         using namespace sycl::access;
         const size_t i = it.get_global_id(0);
         int own = 0;
         int *any = i % 3 == 0 ? p + i : i % 3 == 1 ? &t[it.get_local_id(0)] : &own;
         *any = 100;
         const bool global = sycl::address_space_cast<address_space::global_space, decorated::no>(any) != nullptr;
         const bool local = sycl::address_space_cast<address_space::local_space, decorated::no>(any) != nullptr;
         p[i] = *any + 10 * global + local;
       });
     }).wait();
    // Only casts to the right space are checked, not that the others give null.
    for (int i = 0; i < 96; ++i)
      EXPECT(p[i] / 100 == 1 && (i % 3 != 0 || p[i] / 10 % 10 == 1) && (i % 3 != 1 || p[i] % 10 == 1));
  });
  return check::verdict();
}
