#pragma once

// The two ways in which SYCL programs hold data, with one interface, so that each kernel is written once.

#include <sycl/sycl.hpp>

#include <vector>

/// Rows of `pitch` elements, as a program that uses USM would capture them.
template <class Element> struct Rows {
  Element *start;
  size_t pitch;

  Element &operator[](sycl::id<2> place) const { return start[place[0] * pitch + place[1]]; }
};

template <class Element, int Dimensions> class UsmArray {
public:
  UsmArray(sycl::queue &queue, sycl::range<Dimensions> shape)
      : queue(queue), shape(shape), start(sycl::malloc_device<Element>(shape.size(), queue)) {
    if (!start) throw std::bad_alloc();
  }
  UsmArray(const UsmArray &) = delete;
  ~UsmArray() { sycl::free(start, queue); }

  void upload(const float *values) { queue.memcpy(start, values, shape.size() * sizeof(Element)).wait(); }
  void download(float *values) { queue.memcpy(values, start, shape.size() * sizeof(Element)).wait(); }

  auto reader(sycl::handler &) { return view<const Element>(); }
  auto writer(sycl::handler &) { return view<Element>(); }
  /// Without the outermost rows and columns.
  auto interiorWriter(sycl::handler &) { return Rows<Element>{start + shape[1] + 1, shape[1]}; }
  auto sum(sycl::handler &) {
    return sycl::reduction(start, sycl::plus<>(), sycl::property::reduction::initialize_to_identity());
  }

private:
  template <class Qualified> auto view() {
    if constexpr (Dimensions == 1)
      return static_cast<Qualified *>(start);
    else
      return Rows<Qualified>{start, shape[1]};
  }

  sycl::queue &queue;
  sycl::range<Dimensions> shape;
  Element *start;
};

template <class Element, int Dimensions> class BufferArray {
public:
  BufferArray(sycl::queue &queue, sycl::range<Dimensions> shape) : queue(queue), buffer(shape) {}

  void upload(const float *values) {
    queue.submit([&](sycl::handler &handler) { handler.copy(values, writer(handler)); }).wait();
  }
  void download(float *values) {
    queue.submit([&](sycl::handler &handler) { handler.copy(reader(handler), values); }).wait();
  }

  auto reader(sycl::handler &handler) { return sycl::accessor(buffer, handler, sycl::read_only); }
  auto writer(sycl::handler &handler) { return sycl::accessor(buffer, handler, sycl::write_only); }
  auto interiorWriter(sycl::handler &handler) {
    return sycl::accessor(buffer, handler, buffer.get_range() - 2, sycl::id<2>(1, 1), sycl::write_only);
  }
  auto sum(sycl::handler &handler) {
    return sycl::reduction(buffer, handler, sycl::plus<>(), sycl::property::reduction::initialize_to_identity());
  }

private:
  sycl::queue &queue;
  sycl::buffer<Element, Dimensions> buffer;
};
