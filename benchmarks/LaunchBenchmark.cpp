// What Weft itself costs, through the C++ API: a launch, its spread over threads, and a compile.

#include "WarmUp.h"

#include <benchmark/benchmark.h>
#include <weft/Weft.h>

#include <filesystem>
#include <iostream>
#include <set>

namespace {

namespace fs = std::filesystem;

weft::Program load(const std::string &name) { return weft::Program::load(MODULE_FOLDER "/" + name + ".spv"); }

void timeLaunches(benchmark::State &state, auto launch) {
  warmUp(launch);
  while (state.KeepRunning()) launch();
}

void latency(benchmark::State &state) {
  weft::Kernel kernel = load("empty").kernel();
  kernel.setArguments(weft::Buffer(64 * sizeof(int32_t)));
  weft::Queue queue;
  timeLaunches(state, [&] { queue.launch(kernel, {.global = 64}).wait(); });
}
BENCHMARK(latency)->UseRealTime();

/// Launches from microseconds to milliseconds, on one thread and on all.
void scaling(benchmark::State &state) {
  weft::Kernel kernel = load("spin").kernel();
  kernel.setArguments(weft::Buffer(sizeof(uint32_t)), 32);
  weft::Queue queue(state.range(1));
  timeLaunches(state, [&] { queue.launch(kernel, {.global = state.range(0)}).wait(); });
}
BENCHMARK(scaling)
    ->ArgsProduct({benchmark::CreateRange(1 << 10, 1 << 22, 4), {1, weft::deviceInfo().threads}})
    ->ArgNames({"items", "threads"})
    ->UseRealTime()
    ->Unit(benchmark::kMicrosecond);

/// Reading, and then compiling the best code that needs no knowledge of the launch.
void compile(benchmark::State &state, const std::string &name) {
  while (state.KeepRunning()) benchmark::DoNotOptimize(load(name).kernel().emit("asm"));
}

} // namespace

int main(int count, char **words) try {
  benchmark::Initialize(&count, words);
  if (benchmark::ReportUnrecognizedArguments(count, words)) return 2;
  for (const fs::path &path : std::set<fs::path>(fs::directory_iterator(SOURCE_FOLDER "/kernels"), {})) {
    const std::string name = path.stem();
    benchmark::RegisterBenchmark(("compile/" + name).c_str(), compile, name)
        ->UseRealTime()
        ->Unit(benchmark::kMillisecond);
  }
  return benchmark::RunSpecifiedBenchmarks() == 0;
} catch (const std::exception &error) {
  std::cerr << "failed: " << error.what() << '\n';
  return 1;
}
