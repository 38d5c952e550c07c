// Times SYCL kernels, with USM and with buffers, on the CPU device that DPC++ finds. Each has a twin in OpenCL C, whose
// result it must have; `over_twin` is its time divided by the twin's.

#include "../WarmUp.h"
#include "Arrays.h"
#include "Kernels.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#define CL_HPP_ENABLE_EXCEPTIONS
#include <CL/opencl.hpp>
#include <benchmark/benchmark.h>
#include <sycl/backend/opencl.hpp>

#include <fstream>
#include <iostream>
#include <sstream>

namespace {

using namespace std::chrono_literals;
using Floats = std::vector<float>;

struct Device {
  sycl::queue queue{sycl::cpu_selector_v};
  cl::Context context{sycl::get_native<sycl::backend::opencl>(queue.get_context())};
  cl::CommandQueue twinQueue{context};
  cl::Program twins{context, (std::ostringstream() << std::ifstream(SOURCE_FOLDER "/twins.cl").rdbuf()).str()};

  Device() { twins.build("-cl-std=CL3.0"); }
};

template <class Kind> struct Data {
  static constexpr size_t floatsInElement = sizeof(typename Kind::Element) / sizeof(float);

  explicit Data(const Kind &kind)
      : output(kind.outputShape().size() * floatsInElement), first(kind.inputShape().size() * floatsInElement),
        second(first.size()) {
    // Any values will do that are quick to make and have no short period.
    for (uint32_t index = 0; index < first.size(); ++index) {
      first[index] = static_cast<float>(index * 2654435761U >> 24) / 256;
      second[index] = static_cast<float>(index * 2246822519U >> 24) / 256;
    }
  }

  Floats output, first, second;
};

class Twin {
public:
  template <class Kind>
  Twin(const Device &device, const Kind &kind, Data<Kind> &data)
      : queue(device.twinQueue), kernel(device.twins, Kind::name), range(kind.twinRange()) {
    for (Floats *values : {&data.output, &data.first, &data.second}) {
      buffers.emplace_back(device.context, CL_MEM_COPY_HOST_PTR, values->size() * sizeof(float), values->data());
      kernel.setArg(buffers.size() - 1, buffers.back());
    }
    kernel.setArg(buffers.size(), kind.n);
  }

  void launchAndFinish() const {
    const auto &[global, local] = range;
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, {global[0], global[1]},
                               local[0] ? cl::NDRange(local[0], local[1]) : cl::NullRange);
    queue.finish();
  }

  void download(Floats &values) const { cl::copy(queue, buffers[0], values.begin(), values.end()); }

private:
  cl::CommandQueue queue;
  cl::Kernel kernel;
  TwinRange range;
  std::vector<cl::Buffer> buffers;
};

/// Sums may be taken in any order, so the error is held against the largest element.
bool agree(const Floats &actual, const Floats &expected) {
  const float allowed = 1e-3f * std::ranges::max(expected);
  return std::ranges::equal(actual, expected, [&](float a, float b) { return std::abs(a - b) <= allowed; });
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

/// In seconds, of the launches that fit in `period`.
double medianTime(std::chrono::milliseconds period, auto launch) {
  using Clock = std::chrono::steady_clock;
  std::vector<double> times;
  for (const auto end = Clock::now() + period; times.empty() || Clock::now() < end;) {
    const auto start = Clock::now();
    launch();
    times.push_back(std::chrono::duration<double>(Clock::now() - start).count());
  }
  return median(times);
}

/// It takes one long iteration, so that the data is set up only once.
void time(benchmark::State &state, auto launch) {
  warmUp(launch);
  while (state.KeepRunning()) state.SetIterationTime(medianTime(200ms, launch));
}

/// How many times as long the first takes. They take short turns, since a shared machine's speed drifts.
double ratio(auto first, auto second) {
  std::vector<double> ratios(11);
  for (double &each : ratios) each = medianTime(20ms, first) / medianTime(20ms, second);
  return median(ratios);
}

template <template <class, int> class Array, class Kind>
void timeSycl(benchmark::State &state, Device *device, Kind kind) {
  sycl::queue &queue = device->queue;
  Data data(kind);
  Array<typename Kind::Element, decltype(kind.inputShape())::dimensions> output(queue, kind.outputShape()),
      first(queue, kind.inputShape()), second(queue, kind.inputShape());
  output.upload(data.output.data());
  first.upload(data.first.data());
  second.upload(data.second.data());
  const auto launch = [&] {
    queue.submit([&](sycl::handler &handler) { kind.enqueue(handler, output, first, second); }).wait();
  };
  time(state, launch);

  const Twin twin(*device, kind, data);
  twin.launchAndFinish();
  twin.download(data.output);
  Floats actual(data.output.size());
  output.download(actual.data());
  if (!agree(actual, data.output)) return state.SkipWithError("the result is not that of the twin");

  const auto launchTwin = [&] { twin.launchAndFinish(); };
  warmUp(launchTwin);
  state.counters["over_twin"] = ratio(launch, launchTwin);
}

/// A hundred short kernels, which find their two pointers in a struct, while `allocations` others are alive.
void timeLaunches(benchmark::State &state, Device *device, int allocations, bool asGraph) {
  sycl::queue queue(device->queue.get_context(), device->queue.get_device(), sycl::property::queue::in_order());
  std::vector<int *> arrays(2 + allocations);
  for (int *&array : arrays) std::fill_n(array = sycl::malloc_shared<int>(64, queue), 64, 0);
  const std::array pair{arrays.front(), arrays.back()};
  const auto submit = [&] {
    for (int count = 0; count < 100; ++count) queue.parallel_for(64, [=](sycl::id<1> i) { pair[0][i] += pair[1][i]; });
  };

  if (asGraph) {
    sycl::ext::oneapi::experimental::command_graph graph(queue);
    graph.begin_recording(queue);
    submit();
    graph.end_recording();
    time(state, [&, executable = graph.finalize()] { queue.ext_oneapi_graph(executable).wait(); });
  } else {
    time(state, [&] { submit(), queue.wait(); });
  }
  for (int *array : arrays) sycl::free(array, queue);
}

void add(const std::string &name, auto measure, auto... arguments) {
  benchmark::RegisterBenchmark(name.c_str(), measure, arguments...)
      ->Iterations(1)
      ->UseManualTime()
      ->Unit(benchmark::kMillisecond);
}

template <class Kind> void addKind(Device *device) {
  for (const auto &[size, n] : {std::pair("_round", Kind::round), std::pair("_odd", Kind::odd)}) {
    const std::string name = Kind::name + std::string(size);
    add("usm/" + name, timeSycl<UsmArray, Kind>, device, Kind{{n}});
    add("buffer/" + name, timeSycl<BufferArray, Kind>, device, Kind{{n}});
  }
}

} // namespace

int main(int count, char **words) try {
  benchmark::Initialize(&count, words);
  if (benchmark::ReportUnrecognizedArguments(count, words)) return 2;

  setenv("OCL_ICD_VENDORS", ICD_FOLDER, 0);
  setenv("SYCL_DEVICE_ALLOWLIST", "BackendName:opencl", 0);
  Device device;
  const sycl::platform platform = device.queue.get_device().get_platform();
  benchmark::AddCustomContext("platform", platform.get_info<sycl::info::platform::name>());
  [&]<class... Kinds>(Kinds...) { (addKind<Kinds>(&device), ...); }(Stream(), Stencil(), MatrixProduct(), Reduction(),
                                                                    NBody(), Scan(), Hierarchical());
  add("launches/one_by_one", timeLaunches, &device, 0, false);
  add("launches/among_allocations", timeLaunches, &device, 10'000, false);
  add("launches/graph", timeLaunches, &device, 0, true);
  return benchmark::RunSpecifiedBenchmarks() == 0;
} catch (const std::exception &error) {
  std::cerr << "failed: " << error.what() << '\n';
  return 1;
}
