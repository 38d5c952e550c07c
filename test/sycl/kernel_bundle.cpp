// Kernel bundles: build, compile and link, specialize, and kernel queries.
#include "Check.h"

class AddConstant;
constexpr sycl::specialization_id<int> addend{1};
using state = sycl::bundle_state;

int run(sycl::queue &q, const sycl::kernel_bundle<state::executable> &bundle) {
  check::SharedArray<int> mem(q, 16);
  int *p = mem.get();
  q.submit([&](sycl::handler &h) {
     h.use_kernel_bundle(bundle);
     h.parallel_for<AddConstant>(sycl::nd_range<1>{16, 8}, [=](sycl::nd_item<1> it, sycl::kernel_handler k) {
       p[it.get_global_id(0)] = it.get_global_id(0) + k.get_specialization_constant<addend>();
     });
   }).wait();
  return p[15];
}

int main() {
  sycl::queue q = check::weftQueue();
  const sycl::device device = q.get_device();
  const sycl::kernel_id id = sycl::get_kernel_id<AddConstant>();
  auto input = [&] { return sycl::get_kernel_bundle<state::input>(q.get_context(), {id}); };
  auto executable = [&] { return sycl::get_kernel_bundle<state::executable>(q.get_context(), {id}); };

  check::section("executable bundle", [&] { EXPECT(run(q, executable()) == 16); });
  check::section("specialize, then build", [&] {
    auto bundle = input();
    bundle.set_specialization_constant<addend>(10);
    EXPECT(run(q, sycl::build(bundle)) == 25);
  });
  check::section("specialize, compile, then link", [&] {
    auto bundle = input();
    bundle.set_specialization_constant<addend>(20);
    EXPECT(run(q, sycl::link(sycl::compile(bundle))) == 35);
  });
  check::section("kernel queries", [&] {
    namespace info = sycl::info::kernel_device_specific;
    const sycl::kernel k = executable().get_kernel(id);
    EXPECT(k.get_info<info::work_group_size>(device) >= 8);
    EXPECT(k.get_info<info::preferred_work_group_size_multiple>(device) >= 1);
    EXPECT(k.get_info<info::compile_work_group_size>(device)[0] == 0);
    EXPECT(k.get_info<info::max_sub_group_size>(device) >= 1);
    EXPECT(k.get_info<info::max_num_sub_groups>(device) >= 1);
    EXPECT(k.get_info<info::compile_sub_group_size>(device) == 0);
    k.get_info<info::private_mem_size>(device);
  });
  return check::verdict();
}
