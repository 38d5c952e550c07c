// Unified shared memory, queue ordering, host tasks and event profiling.
#include "Check.h"
#include <chrono>

struct Node {
  int value;
  Node *next;
};
struct Triple {
  int x, y, z;
}; // 12 bytes: a fill pattern that is not a power of two
struct Views {
  const float *x;
  float *y;
  float scale;
};

int main() {
  sycl::queue q = check::weftQueue();
  constexpr size_t n = 4099;

  check::section("device, host and shared allocations; out-of-order queue", [&] {
    float *d = sycl::malloc_device<float>(n, q), *h = sycl::malloc_host<float>(n, q);
    float *s = sycl::aligned_alloc_shared<float>(128, n, q);
    if (!d || !h || !s) throw std::bad_alloc();
    EXPECT(reinterpret_cast<uintptr_t>(s) % 128 == 0);
    EXPECT(sycl::get_pointer_type(d + 5, q.get_context()) == sycl::usm::alloc::device);
    EXPECT(sycl::get_pointer_type(h, q.get_context()) == sycl::usm::alloc::host);
    EXPECT(sycl::get_pointer_type(s, q.get_context()) == sycl::usm::alloc::shared);
    EXPECT(sycl::get_pointer_type(&q, q.get_context()) == sycl::usm::alloc::unknown);
    EXPECT(sycl::get_pointer_device(d, q.get_context()) == q.get_device());
    for (size_t i = 0; i < n; ++i) h[i] = i;
    auto copied = q.memcpy(d, h, n * sizeof(float));
    auto filled = q.fill(s, 1.f, n);
    const Views v{d, s, 2.f};
    auto ran = q.parallel_for<class Saxpy>(n, {copied, filled}, [=](sycl::id<1> i) { v.y[i] += v.scale * v.x[i]; });
    std::vector<float> out(n);
    q.copy(s, out.data(), n, ran).wait();
    for (size_t i = 0; i < n; ++i) EXPECT(out[i] == 2.f * i + 1.f);
    for (float *p : {d, h, s}) sycl::free(p, q);
  });

  check::section("memset, odd-sized fill, prefetch, mem_advise, barrier", [&] {
    check::SharedArray<Triple> mem(q, n);
    Triple *t = mem.get();
    q.fill(t, Triple{1, 2, 3}, n);
    q.ext_oneapi_submit_barrier();
    q.memset(t, 0, sizeof(Triple));
    q.prefetch(t, n * sizeof(Triple));
    q.mem_advise(t, n * sizeof(Triple), 0);
    q.wait();
    EXPECT(t[0].z == 0 && t[1].x == 1 && t[n - 1].z == 3);
  });

  check::section("pointers stored in memory, null pointer argument", [&] {
    check::SharedArray<Node> first(q, 1), second(q, 1);
    Node *a = first.get(), *none = nullptr;
    *second.get() = {40, nullptr};
    *a = {2, second.get()};
    q.single_task<class Walk>([=] {
       for (Node *p = a->next; p != none; p = p->next) a->value += p->value;
     }).wait();
    EXPECT(a->value == 42);
  });

  for (bool in_order : {true, false})
    check::section(in_order ? "host_task, in-order" : "host_task, out-of-order", [&] {
      sycl::queue q2 = in_order ? sycl::queue{q.get_context(), q.get_device(), sycl::property::queue::in_order{}} : q;
      check::SharedArray<int> mem(q2, 1);
      int *p = mem.get();
      sycl::event last;
      for (int i = 0; i < 10; ++i) {
        last = q2.submit([&](sycl::handler &h) {
          if (!in_order) h.depends_on(last);
          h.single_task<class Twice>([=] { *p *= 2; });
        });
        last = q2.submit([&](sycl::handler &h) {
          if (!in_order) h.depends_on(last);
          h.host_task([=] { *p += 1; });
        });
      }
      q2.wait();
      EXPECT(*p == 1023);
    });

  check::section("polling an event without waiting; profiling", [&] {
    using namespace sycl::info;
    sycl::queue q2{q.get_context(), q.get_device(), sycl::property::queue::enable_profiling{}};
    check::SharedArray<int> mem(q2, n);
    int *p = mem.get();
    auto e = q2.parallel_for<class Iota>(n, [=](sycl::id<1> i) { p[i] = i; });
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(10);
    auto done = [&] { return e.get_info<event::command_execution_status>() == event_command_status::complete; };
    while (!done() && std::chrono::steady_clock::now() < deadline) {
    }
    EXPECT(done());
    const auto submit = e.get_profiling_info<event_profiling::command_submit>();
    const auto start = e.get_profiling_info<event_profiling::command_start>();
    const auto end = e.get_profiling_info<event_profiling::command_end>();
    EXPECT(0 < submit && submit <= start && start <= end && p[n - 1] == n - 1);
  });
  return check::verdict();
}
