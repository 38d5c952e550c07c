// Device queries that programs and libraries make before launching anything.
#include "Check.h"
#include <algorithm>

namespace info = sycl::info::device;
template <class V, class T> bool has(const V &v, T x) { return std::find(v.begin(), v.end(), x) != v.end(); }

int main() {
  sycl::queue q = check::weftQueue();
  const sycl::device d = q.get_device();

  check::section("aspects", [&] {
    using sycl::aspect;
    EXPECT(d.has(aspect::cpu) && d.has(aspect::online_compiler) && d.has(aspect::online_linker));
    EXPECT(d.has(aspect::fp64) && d.has(aspect::atomic64) && d.has(aspect::queue_profiling));
    EXPECT(d.has(aspect::fp16));
    EXPECT(d.has(aspect::usm_device_allocations) && d.has(aspect::usm_host_allocations));
    EXPECT(d.has(aspect::usm_shared_allocations) && d.has(aspect::usm_atomic_shared_allocations));
  });
  check::section("every aspect can be listed", [&] { EXPECT(!d.get_info<info::aspects>().empty()); });
  check::section("limits", [&] {
    EXPECT(d.get_info<info::max_compute_units>() >= 1 && d.get_info<info::max_work_group_size>() >= 256);
    EXPECT(d.get_info<info::max_work_item_sizes<3>>()[2] >= 256 && d.get_info<info::local_mem_size>() >= 32768);
    EXPECT(d.get_info<info::global_mem_size>() >= d.get_info<info::max_mem_alloc_size>());
    EXPECT(d.get_info<info::max_parameter_size>() >= 1024 && d.get_info<info::native_vector_width_float>() >= 1);
    EXPECT(!d.get_info<info::vendor>().empty() && !d.get_info<info::driver_version>().empty());
    EXPECT(!d.get_info<info::version>().empty() &&
           has(d.get_info<info::double_fp_config>(), sycl::info::fp_config::fma));
  });
  check::section("sub-groups", [&] {
    const auto sizes = d.get_info<info::sub_group_sizes>();
    EXPECT(has(sizes, 8u) && has(sizes, 16u) && has(sizes, 32u) && !has(sizes, 0u));
    EXPECT(d.get_info<info::max_num_sub_groups>() >= 1);
  });
  check::section("memory model", [&] {
    EXPECT(has(d.get_info<info::atomic_memory_order_capabilities>(), sycl::memory_order::seq_cst));
    EXPECT(has(d.get_info<info::atomic_memory_scope_capabilities>(), sycl::memory_scope::device));
    EXPECT(has(d.get_info<info::atomic_fence_order_capabilities>(), sycl::memory_order::acq_rel));
  });
  return check::verdict();
}
