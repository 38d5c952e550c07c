// Specialization constants: scalar and composite, default and changed values.
#include "Check.h"

struct Weights {
  float w[3];
  char tag;
  long bias;
};
constexpr sycl::specialization_id<int> trips{3};
constexpr sycl::specialization_id<bool> negate{false};
constexpr sycl::specialization_id<double> scale{0.5};
constexpr sycl::specialization_id<Weights> weights{Weights{{1, 2, 3}, 1, 10}};

template <class Set> double evaluate(sycl::queue &q, Set set) {
  check::SharedArray<double> mem(q, 1);
  double *out = mem.get();
  q.submit([&](sycl::handler &h) {
     set(h);
     h.single_task([=](sycl::kernel_handler k) {
       const Weights w = k.get_specialization_constant<weights>();
       double sum = w.bias + w.tag;
       for (int i = 0; i < k.get_specialization_constant<trips>(); ++i) sum += w.w[i % 3];
       *out = (k.get_specialization_constant<negate>() ? -sum : sum) * k.get_specialization_constant<scale>();
     });
   }).wait();
  return *out;
}

int main() {
  sycl::queue q = check::weftQueue();
  check::section("defaults", [&] { EXPECT(evaluate(q, [](sycl::handler &) {}) == 8.5); });
  check::section("one kernel, changing values", [&] {
    for (int t : {3, 6, 3}) {
      const double got = evaluate(q, [t](sycl::handler &h) {
        h.set_specialization_constant<trips>(t);
        h.set_specialization_constant<negate>(true);
        h.set_specialization_constant<scale>(2.0);
        h.set_specialization_constant<weights>(Weights{{4, 5, 6}, 2, 100});
      });
      EXPECT(got == -2.0 * (102 + 5 * t));
    }
  });
  return check::verdict();
}
