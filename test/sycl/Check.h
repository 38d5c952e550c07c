#pragma once

// What the SYCL test programs share. One succeeds only if it ran on Weft and every section was right. A missing device
// feature is a failure.

#include <sycl/sycl.hpp>

#include <cmath>
#include <cstdio>
#include <exception>
#include <vector>

namespace check {

inline int failures = 0;

inline void expect(bool holds, const char *what, int line) {
  if (!holds && ++failures <= 20) std::printf("  wrong (line %d): %s\n", line, what);
}

inline bool near(double got, double want, double tolerance) {
  return std::fabs(got - want) <= tolerance * std::fmax(1.0, std::fabs(want));
}

/// With a wrong setting DPC++ falls back to the driver that it brings along, so the device's name is checked.
inline sycl::queue weftQueue() {
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  sycl::queue queue{sycl::cpu_selector_v};
  const std::string name = queue.get_device().get_info<sycl::info::device::name>();
  std::printf("device: %s\n", name.c_str());
  expect(name.rfind("Weft", 0) == 0, "the device is Weft", __LINE__);
  return queue;
}

template <class Body> void section(const char *name, Body body) {
  const int before = failures;
  try {
    body();
  } catch (const std::exception &error) {
    ++failures;
    std::printf("  exception: %s\n", error.what());
  }
  std::printf("%s %s\n", failures == before ? "ok " : "BAD", name);
}

inline int verdict() {
  std::puts(failures ? "FAIL" : "PASS");
  return failures ? 1 : 0;
}

/// A zeroed array in shared USM.
template <class Element> class SharedArray {
public:
  SharedArray(sycl::queue queue, size_t count) : queue(queue), start(sycl::malloc_shared<Element>(count, queue)) {
    if (!start) throw std::bad_alloc();
    std::fill_n(start, count, Element{});
  }
  SharedArray(const SharedArray &) = delete;
  ~SharedArray() { sycl::free(start, queue); }
  Element *get() const { return start; }

private:
  sycl::queue queue;
  Element *start;
};

} // namespace check

#define EXPECT(...) check::expect((__VA_ARGS__), #__VA_ARGS__, __LINE__)
