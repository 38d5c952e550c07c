#pragma once

// The kinds of kernel. Each has a round and an odd size, two inputs of which it may use one, and a twin in twins.cl.

#include <sycl/sycl.hpp>

inline size_t roundUp(size_t size, size_t step) { return (size + step - 1) / step * step; }

/// How a twin is launched, fastest dimension first. A local size of 0 leaves it to the driver.
struct TwinRange {
  std::array<size_t, 2> global, local;
};

struct OverRow {
  using Element = float;
  int n;
  sycl::range<1> inputShape() const { return n; }
  sycl::range<1> outputShape() const { return n; }
};

struct OverSquare {
  using Element = float;
  int n;
  sycl::range<2> inputShape() const { return {size_t(n), size_t(n)}; }
  sycl::range<2> outputShape() const { return inputShape(); }
};

struct Stream : OverRow {
  static constexpr const char *name = "stream";
  static constexpr int round = 1 << 24, odd = 16'000'057;
  TwinRange twinRange() const { return {{size_t(n), 1}}; }

  void enqueue(sycl::handler &handler, auto &output, auto &first, auto &second) const {
    const auto out = output.writer(handler);
    const auto a = first.reader(handler), b = second.reader(handler);
    handler.parallel_for(outputShape(), [=](sycl::id<1> i) { out[i] = a[i] + 0.4f * b[i]; });
  }
};

struct Stencil : OverSquare {
  static constexpr const char *name = "stencil";
  static constexpr int round = 2050, odd = 2003;
  TwinRange twinRange() const { return {{size_t(n - 2), size_t(n - 2)}}; }

  void enqueue(sycl::handler &handler, auto &output, auto &first, auto &) const {
    const auto out = output.interiorWriter(handler);
    const auto u = first.reader(handler);
    handler.parallel_for(outputShape() - 2, [=](sycl::id<2> place) {
      const size_t y = place[0] + 1, x = place[1] + 1;
      const auto at = [&](size_t row, size_t column) { return u[sycl::id(row, column)]; };
      out[place] = 0.2f * (at(y, x) + at(y, x - 1) + at(y, x + 1) + at(y - 1, x) + at(y + 1, x));
    });
  }
};

struct MatrixProduct : OverSquare {
  static constexpr const char *name = "matrix_product";
  static constexpr int round = 640, odd = 601, tile = 16;
  TwinRange twinRange() const { return {{roundUp(n, tile), roundUp(n, tile)}, {tile, tile}}; }

  void enqueue(sycl::handler &handler, auto &output, auto &first, auto &second) const {
    const auto out = output.writer(handler);
    const auto a = first.reader(handler), b = second.reader(handler);
    const sycl::local_accessor<float, 2> tileOfA({tile, tile}, handler), tileOfB({tile, tile}, handler);
    const sycl::nd_range<2> range({roundUp(n, tile), roundUp(n, tile)}, {tile, tile});
    handler.parallel_for(range, [=, n = n](sycl::nd_item<2> item) {
      const int y = item.get_local_id(0), x = item.get_local_id(1);
      const int row = item.get_global_id(0), column = item.get_global_id(1);
      float sum = 0;
      for (int base = 0; base < n; base += tile) {
        tileOfA[y][x] = row < n && base + x < n ? a[sycl::id<2>(row, base + x)] : 0;
        tileOfB[y][x] = base + y < n && column < n ? b[sycl::id<2>(base + y, column)] : 0;
        sycl::group_barrier(item.get_group());
        for (int k = 0; k < tile; ++k) sum += tileOfA[y][k] * tileOfB[k][x];
        sycl::group_barrier(item.get_group());
      }
      if (row < n && column < n) out[sycl::id<2>(row, column)] = sum;
    });
  }
};

struct Reduction : OverRow {
  static constexpr const char *name = "reduction";
  static constexpr int round = 1 << 23, odd = 8'000'009;
  sycl::range<1> outputShape() const { return 1; }
  TwinRange twinRange() const { return {{64 * 64, 1}, {64, 1}}; }

  void enqueue(sycl::handler &handler, auto &output, auto &first, auto &second) const {
    const auto a = first.reader(handler), b = second.reader(handler);
    handler.parallel_for(inputShape(), output.sum(handler), [=](sycl::id<1> i, auto &sum) { sum += a[i] * b[i]; });
  }
};

struct NBody : OverRow {
  using Element = sycl::float4;
  static constexpr const char *name = "nbody";
  static constexpr int round = 4096, odd = 4099;
  TwinRange twinRange() const { return {{size_t(n), 1}}; }

  void enqueue(sycl::handler &handler, auto &output, auto &first, auto &) const {
    const auto out = output.writer(handler);
    const auto bodies = first.reader(handler);
    handler.parallel_for(outputShape(), [=, n = n](sycl::id<1> i) {
      const sycl::float4 self = bodies[i];
      sycl::float3 sum(0);
      for (int j = 0; j < n; ++j) {
        const sycl::float4 other = bodies[j];
        const sycl::float3 d(other.x() - self.x(), other.y() - self.y(), other.z() - self.z());
        const float inverse = sycl::rsqrt(sycl::dot(d, d) + 0.01f);
        sum += d * (other.w() * inverse * inverse * inverse);
      }
      out[i] = sycl::float4(sum, 0);
    });
  }
};

/// Running sums within each work-group, from two scans over sub-groups.
struct Scan : OverRow {
  static constexpr const char *name = "scan";
  static constexpr int round = 1 << 22, odd = 4'000'037, lanes = 16, groupSize = lanes * lanes;
  TwinRange twinRange() const { return {{roundUp(n, groupSize), 1}, {groupSize, 1}}; }

  void enqueue(sycl::handler &handler, auto &output, auto &first, auto &) const {
    const auto out = output.writer(handler);
    const auto in = first.reader(handler);
    const sycl::local_accessor<float> totals(lanes, handler);
    const sycl::nd_range<1> range(roundUp(n, groupSize), groupSize);
    handler.parallel_for(range, [=, n = n](sycl::nd_item<1> item) [[sycl::reqd_sub_group_size(lanes)]] {
      const sycl::sub_group subGroup = item.get_sub_group();
      const int i = item.get_global_id(0), lane = subGroup.get_local_linear_id();
      const int place = subGroup.get_group_linear_id();
      const float sum = sycl::inclusive_scan_over_group(subGroup, i < n ? in[i] : 0.f, sycl::plus<>());
      if (lane == lanes - 1) totals[place] = sum;
      sycl::group_barrier(item.get_group());
      if (place == 0) totals[lane] = sycl::exclusive_scan_over_group(subGroup, totals[lane], sycl::plus<>());
      sycl::group_barrier(item.get_group());
      if (i < n) out[i] = sum + totals[place];
    });
  }
};

/// A sum for each work-group, by halving.
struct Hierarchical : OverRow {
  static constexpr const char *name = "hierarchical";
  static constexpr int round = 1 << 22, odd = 4'000'037, groupSize = 256;
  sycl::range<1> outputShape() const { return roundUp(n, groupSize) / groupSize; }
  TwinRange twinRange() const { return {{roundUp(n, groupSize), 1}, {groupSize, 1}}; }

  void enqueue(sycl::handler &handler, auto &output, auto &first, auto &) const {
    const auto out = output.writer(handler);
    const auto in = first.reader(handler);
    handler.parallel_for_work_group(outputShape(), sycl::range<1>(groupSize), [=, n = n](sycl::group<1> group) {
      float sums[groupSize];
      group.parallel_for_work_item([&](sycl::h_item<1> item) {
        const int i = item.get_global_id(0);
        sums[item.get_local_id(0)] = i < n ? in[i] : 0;
      });
      for (int step = groupSize / 2; step > 0; step /= 2)
        group.parallel_for_work_item([&](sycl::h_item<1> item) {
          if (const int lane = item.get_local_id(0); lane < step) sums[lane] += sums[lane + step];
        });
      out[group.get_group_id(0)] = sums[0];
    });
  }
};
