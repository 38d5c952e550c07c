// A SYCL program with nothing in it that is particular to Weft. docs/sycl.md says how to build and run it.

#include <sycl/sycl.hpp>

#include <iostream>

int main() try {
  sycl::queue queue{sycl::cpu_selector_v, sycl::property::queue::in_order()};
  std::cout << "device: " << queue.get_device().get_info<sycl::info::device::name>() << '\n';

  constexpr size_t count = 1'000'003;
  auto *x = sycl::malloc_shared<int64_t>(count, queue), *y = sycl::malloc_shared<int64_t>(count, queue);
  auto *sum = sycl::malloc_shared<int64_t>(1, queue);
  std::fill_n(x, count, 1);
  std::fill_n(y, count, 10);
  *sum = 0;

  queue.parallel_for(count, [=](sycl::id<1> i) { y[i] += 2 * x[i]; });
  queue.parallel_for(count, sycl::reduction(sum, sycl::plus<>()), [=](sycl::id<1> i, auto &total) { total += y[i]; });
  queue.wait();
  std::cout << "sum: " << *sum << '\n';

  const bool isRight = *sum == 12 * count;
  for (int64_t *array : {x, y, sum}) sycl::free(array, queue);
  return isRight ? 0 : 1;
} catch (const sycl::exception &error) {
  std::cerr << error.what() << '\n';
  return 1;
}
