// What Weft itself costs, through the C++ API: a launch, its spread over threads, and a compile.

#include "WarmUp.h"

#include <benchmark/benchmark.h>
#include <weft/Weft.h>

#include <filesystem>
#include <iostream>
#include <map>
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

/// The same for OpenCL C in which `step` is repeated, with its number in the place of `#`.
void growth(benchmark::State &state, const std::string &before, const std::string &step, const std::string &after) {
  std::string source = before;
  for (int64_t number = 0; number < state.range(0); ++number)
    for (const char letter : step) source += letter == '#' ? std::to_string(number) : std::string(1, letter);
  source += after;
  while (state.KeepRunning()) benchmark::DoNotOptimize(weft::Program::compile({{source}}).kernel("run").emit("asm"));
}

void addGrowth() {
  const std::string start = "kernel void run(global float *out, global float *in, int n) { local float shared[256];"
                            "const int x = get_global_id(0), own = get_local_id(0); float a = in[x], b = 2;";
  const std::string end = "; out[x] = a + b; }";
  const auto add = [](const std::string &name, const auto &...parts) {
    benchmark::RegisterBenchmark(("growth/" + name).c_str(), growth, parts...)
        ->Arg(50)
        ->Arg(500)
        ->UseRealTime()
        ->Unit(benchmark::kMillisecond);
  };
  const std::map<std::string, std::string> steps = {
      {"statements", "a = a * b + in[x + #]; b = b / 2 + a;"},
      {"branches", "if (in[x + #] > a) out[x + # * n] = b, a += b; else b += in[x + 2 * #];"},
      {"alternatives", "if (in[x + #] > a) out[x + # * n] = b; else "},
      {"barriers", "shared[own] = a; barrier(1); a += shared[(own + #) % 256] * b; barrier(1);"}};
  for (const auto &[name, step] : steps) add(name, start, step, end);
  add("other_kernels", start + end,
      std::string("kernel void other#(global float *out) { out[get_global_id(0)] *= #; }"), std::string());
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
  addGrowth();
  return benchmark::RunSpecifiedBenchmarks() == 0;
} catch (const std::exception &error) {
  std::cerr << "failed: " << error.what() << '\n';
  return 1;
}
