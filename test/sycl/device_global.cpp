// The device_global extension, and constant tables at namespace scope.
#include "Check.h"

namespace syclex = sycl::ext::oneapi::experimental;
syclex::device_global<int[4]> table;
syclex::device_global<int, decltype(syclex::properties{syclex::device_image_scope})> counter;
constexpr int primes[] = {2, 3, 5, 7};

int main() {
  sycl::queue q = check::weftQueue();

  check::section("default properties", [&] {
    int v[4] = {1, 1, 1, 1};
    q.copy(table, v).wait();
    EXPECT(v[0] == 0 && v[3] == 0);
    for (int i = 0; i < 4; ++i) v[i] = i + 1;
    q.copy(v, table).wait();
    q.parallel_for<class Scale>(4, [=](sycl::id<1> i) { table[i[0]] *= primes[i]; }).wait();
    q.copy(table, v).wait();
    EXPECT(v[0] == 2 && v[1] == 6 && v[2] == 15 && v[3] == 28);
  });

  check::section("device_image_scope", [&] {
    int v = 40;
    q.copy(&v, counter).wait();
    for (int i = 0; i < 2; ++i) q.single_task<class Count>([=] { counter.get() += 1; }).wait();
    q.copy(counter, &v).wait();
    EXPECT(v == 42);
  });
  return check::verdict();
}
