// One kernel launched again and again while its captures change, so that what hot code has assumed stops holding.
#include "Check.h"

struct Views {
  int *out;
  const int *in;
  int rounds;
};

void accumulate(sycl::queue &q, size_t n, Views views) {
  q.parallel_for(n, [=](sycl::id<1> i) {
     for (int round = 0; round < views.rounds; ++round) views.out[i] += views.in[i];
   }).wait();
}

int main() {
  sycl::queue q = check::weftQueue();

  check::section("rounded ranges of many sizes; pointers apart, equal, and in system memory", [&] {
    constexpr size_t most = 5000;
    const check::SharedArray<int> first(q, most), second(q, most);
    std::vector<int> system(most);
    for (const auto &[out, in] :
         {std::pair(first.get(), second.get()), {first.get(), first.get()}, {system.data(), system.data()}})
      for (const size_t n : {4099, 4099, 1025, 4999, 2048}) {
        const int rounds = n == 2048 ? 3 : 10;
        std::fill_n(out, most, 1);
        std::fill_n(in, most, 1);
        accumulate(q, n, {out, in, rounds});
        for (size_t i = 0; i < most; ++i) EXPECT(out[i] == (i >= n ? 1 : out == in ? 1 << rounds : 1 + rounds));
      }
  });

  check::section("accessors whose offsets and ranges change", [&] {
    const sycl::range<2> whole{1100, 40};
    sycl::buffer<int, 2> buffer{whole};
    for (const auto &[offset, rows] : {std::pair<size_t, size_t>(1, 1031), {1, 1031}, {7, 1031}, {3, 1090}}) {
      q.submit([&](sycl::handler &h) { h.fill(sycl::accessor{buffer, h, sycl::write_only}, -1); });
      q.submit([&, offset = offset, rows = rows](sycl::handler &h) {
        const sycl::accessor part{buffer, h, sycl::range<2>{rows, 33}, sycl::id<2>{offset, offset}};
        h.parallel_for(part.get_range(), [=](sycl::item<2> item) { part[item] += 1 + int(item.get_linear_id()); });
      });
      const sycl::host_accessor result{buffer};
      for (size_t y = 0; y < whole[0]; ++y)
        for (size_t x = 0; x < whole[1]; ++x)
          EXPECT(result[y][x] == (y - offset < rows && x - offset < 33 ? int((y - offset) * 33 + x - offset) : -1));
    }
  });

  check::section("group-scope loops and loads in a hierarchical kernel", [&] {
    constexpr int groups = 3, size = 32;
    const check::SharedArray<int> counts(q, groups), totals(q, groups);
    int *count = counts.get(), *total = totals.get();
    for (const int first : {16, 16, 4}) {
      for (int group = 0; group < groups; ++group) count[group] = group + 1;
      q.submit([&](sycl::handler &h) {
         h.parallel_for_work_group(sycl::range<1>{groups}, sycl::range<1>{size}, [=](sycl::group<1> g) {
           int sums[size];
           const int taken = count[g.get_group_id(0)];
           count[g.get_group_id(0)] = 0;
           g.parallel_for_work_item([&](sycl::h_item<1> item) { sums[item.get_local_id(0)] = taken; });
           for (int step = first; step > 0; step /= 2)
             g.parallel_for_work_item([&](sycl::h_item<1> item) {
               if (const int lane = item.get_local_id(0); lane < step) sums[lane] += sums[lane + step];
             });
           total[g.get_group_id(0)] = sums[0];
         });
       }).wait();
      for (int group = 0; group < groups; ++group) EXPECT(total[group] == 2 * first * (group + 1) && count[group] == 0);
    }
  });
  return check::verdict();
}
