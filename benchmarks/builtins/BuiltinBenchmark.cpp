// Times every kernel of builtins.cl on Weft, or on the first CPU device among the drivers that OCL_ICD_VENDORS names.
// A driver that has a compiler for OpenCL C is given the source, from which some make better code.

#include "../OpenCl.h"

#include <algorithm>
#include <chrono>
#include <iostream>
#include <random>
#include <sstream>
#include <utility>

namespace {

constexpr size_t items = size_t(1) << 18, groupSize = 256;

/// The program, and the arguments that all of its kernels share.
class Suite {
public:
  Suite() {
    std::mt19937 random(items);
    std::uniform_real_distribution<double> unit(1e-6, 1 - 1e-6);
    out = buffer<double>([] { return 0; });
    words = buffer<uint32_t>([&] { return random(); });
    for (cl::Buffer &input : floats) input = buffer<float>([&] { return unit(random); });
    for (cl::Buffer &input : doubles) input = buffer<double>([&] { return unit(random); });
  }

  std::vector<std::string> kernelNames() const {
    std::vector<std::string> names;
    std::istringstream list(program.getInfo<CL_PROGRAM_KERNEL_NAMES>());
    for (std::string name; std::getline(list, name, ';');) names.push_back(name);
    std::ranges::sort(names);
    return names;
  }

  /// Reports the shortest of many launches, so that those which wait for a compiler don't count.
  void time(benchmark::State &state, const std::string &name) const {
    using Clock = std::chrono::steady_clock;
    constexpr auto duration = std::chrono::milliseconds(150);
    const cl::Kernel kernel = withArguments(name);
    launch(kernel);
    while (state.KeepRunning()) {
      Clock::duration shortest = Clock::duration::max();
      for (Clock::time_point now = Clock::now(), end = now + duration; now < end;) {
        launch(kernel);
        const Clock::time_point start = std::exchange(now, Clock::now());
        shortest = std::min(shortest, now - start);
      }
      state.SetIterationTime(std::chrono::duration<double>(shortest).count());
    }
  }

private:
  cl::Program build() const {
    try {
      cl::Program result(context, readFile(SOURCE_FOLDER "/builtins.cl"));
      result.build("-cl-std=CL3.0 -w");
      return result;
    } catch (const cl::Error &) {
      benchmark::AddCustomContext("input", "SPIR-V");
      const std::string module = readFile(MODULE_FOLDER "/builtins.spv");
      return {context, std::vector(module.begin(), module.end()), /*build=*/true};
    }
  }

  template <class Element> cl::Buffer buffer(auto generate) const {
    std::vector<Element> contents(items);
    std::ranges::generate(contents, [&] { return static_cast<Element>(generate()); });
    return {context, CL_MEM_COPY_HOST_PTR, items * sizeof(Element), contents.data()};
  }

  cl::Kernel withArguments(const std::string &name) const {
    cl::Kernel kernel(program, name.c_str());
    const cl::Buffer *inputs = name.ends_with("_double") ? doubles : floats;
    cl_uint index = 0;
    for (const cl::Buffer &argument : {out, inputs[0], inputs[1], words}) kernel.setArg(index++, argument);
    return kernel;
  }

  void launch(const cl::Kernel &kernel) const {
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, items, groupSize);
    queue.finish();
  }

  cl::CommandQueue queue = openQueue();
  cl::Context context = queue.getInfo<CL_QUEUE_CONTEXT>();
  cl::Program program = build();
  cl::Buffer out, words, floats[2], doubles[2];
};

} // namespace

int main(int count, char **words) try {
  benchmark::Initialize(&count, words);
  const Suite suite;
  for (const std::string &name : suite.kernelNames())
    benchmark::RegisterBenchmark(("builtin/" + name).c_str(),
                                 [&, name](benchmark::State &state) { suite.time(state, name); })
        ->Iterations(1)
        ->UseManualTime()
        ->Unit(benchmark::kMicrosecond);
  return benchmark::RunSpecifiedBenchmarks() == 0;
} catch (const std::exception &error) {
  std::cerr << "failed: " << error.what() << '\n';
  return 1;
}
