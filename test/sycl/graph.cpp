// Graphs, recorded from a queue or built node by node, and replayed.
#include "Check.h"

namespace syclex = sycl::ext::oneapi::experimental;

int main() {
  sycl::queue q = check::weftQueue();
  constexpr int n = 1031;

  check::section("the device takes graphs whole",
                 [&] { EXPECT(q.get_device().has(sycl::aspect::ext_oneapi_limited_graph)); });

  check::section("recorded from an in-order queue", [&] {
    sycl::queue ordered{q.get_context(), q.get_device(), sycl::property::queue::in_order{}};
    const check::SharedArray<int> first(q, n), second(q, n), third(q, n);
    int *step = first.get(), *total = second.get(), *copy = third.get();
    syclex::command_graph graph{ordered};
    graph.begin_recording(ordered);
    ordered.fill(step, 2, n);
    ordered.parallel_for(n, [=](sycl::id<1> i) { total[i] += step[i] * int(i); });
    ordered.copy(total, copy, n);
    graph.end_recording();
    EXPECT(step[0] == 0);

    auto executable = graph.finalize();
    for (int replay = 0; replay < 100; ++replay) ordered.ext_oneapi_graph(executable);
    ordered.wait();
    for (int i = 0; i < n; ++i) EXPECT(copy[i] == 200 * i);
  });

  check::section("a diamond with a host task behind it", [&] {
    const check::SharedArray<int> memory(q, 4);
    int *p = memory.get();
    syclex::command_graph graph{q};
    const auto add = [&](auto work, auto... earlier) {
      return graph.add(work, {syclex::property::node::depends_on(earlier...)});
    };
    const auto top = graph.add([&](sycl::handler &h) { h.single_task([=] { ++p[0]; }); });
    const auto left = add([&](sycl::handler &h) { h.single_task([=] { p[1] = 10 * p[0]; }); }, top);
    const auto right = add([&](sycl::handler &h) { h.single_task([=] { p[2] = 100 * p[0]; }); }, top);
    add([&](sycl::handler &h) { h.host_task([=] { p[3] += p[1] + p[2]; }); }, left, right);
    auto executable = graph.finalize();
    for (int replay = 0; replay < 3; ++replay) q.ext_oneapi_graph(executable).wait();
    EXPECT(p[3] == 110 + 220 + 330);
  });

  check::section("buffers", [&] {
    sycl::buffer<int> source{n}, target{n};
    {
      syclex::command_graph graph{q, {syclex::property::graph::assume_buffer_outlives_graph{}}};
      graph.begin_recording(q);
      q.submit([&](sycl::handler &h) {
        const sycl::accessor out{source, h, sycl::write_only};
        h.parallel_for(n, [=](sycl::id<1> i) { out[i] = 3 * int(i); });
      });
      q.submit([&](sycl::handler &h) {
        h.copy(sycl::accessor{source, h, sycl::read_only}, sycl::accessor{target, h, sycl::write_only});
      });
      graph.end_recording();
      q.ext_oneapi_graph(graph.finalize()).wait();
    }
    const sycl::host_accessor result{target};
    for (int i = 0; i < n; ++i) EXPECT(result[i] == 3 * i);
  });
  return check::verdict();
}
