#include "bench/Peak.h"

#include "bench/Sampling.h"
#include "weft/Queue.h"

#include <algorithm>

namespace spirv_run {
namespace {

constexpr unsigned chains = 4, rounds = 1024, items = 1 << 14;

/// Independent chains, and the work-items of a tile, keep the multipliers busy in spite of their latency.
constexpr std::string_view arithmetic = R"(
  kernel void multiply_add(global REAL *out, REAL factor) {
    REAL chain[CHAINS], sum = 0;
    for (int i = 0; i < CHAINS; i++) chain[i] = (int)get_global_id(0) + i;
    for (int round = 0; round < ROUNDS; round++)
      for (int i = 0; i < CHAINS; i++) chain[i] = chain[i] * factor + factor;
    for (int i = 0; i < CHAINS; i++) sum += chain[i];
    out[get_global_id(0)] = sum;
  })";

/// Which of these moves most depends on the machine, and on the size.
constexpr std::string_view streams = R"(
  kernel void load(global uint *first, global uint *second) {
    if (first[get_global_id(0)] + second[get_global_id(0)] == 1) *first = 0;
  }
  kernel void copy(global uint *first, global uint *second) { first[get_global_id(0)] = second[get_global_id(0)]; }
  kernel void update(global uint *first, global uint *second) {
    first[get_global_id(0)] += 2;
    second[get_global_id(0)] += 2;
  })";

double leastSeconds(const weft::Kernel &kernel, uint64_t size, const Command &command) {
  weft::Queue queue(command.threads);
  const auto launch = [&] { queue.launch(kernel, {.global = size}).wait(); };
  launch();
  return sampleLaunches(launch, {}, std::min(command.seconds, 1.0) / 5, "the machine's peak").minimum;
}

template <class Real> double measureFlops(const std::string &typeName, const Command &command) {
  const std::string options =
      "-DREAL=" + typeName + " -DCHAINS=" + std::to_string(chains) + " -DROUNDS=" + std::to_string(rounds);
  weft::Kernel kernel = weft::Program::compile({{std::string(arithmetic)}}, {.compilerOptions = options}).kernel();
  const uint64_t size = uint64_t(items) * weft::deviceInfo().threads;
  kernel.setArguments(weft::Buffer(size * sizeof(Real)), Real(0.5));
  return 2.0 * chains * rounds * static_cast<double>(size) / leastSeconds(kernel, size, command);
}

double measureBandwidth(uint64_t bytes, const Command &command) {
  const weft::Program program = weft::Program::compile({{std::string(streams)}});
  const weft::Buffer first(bytes / 2), second(bytes / 2);
  double best = 0;
  // Updating comes first, since pages that were never written are all one page of zeros.
  for (const auto &[name, passes] : {std::pair("update", 2), {"copy", 1}, {"load", 1}}) {
    const double seconds =
        leastSeconds(program.kernel(name).setArguments(first, second), bytes / 2 / sizeof(uint32_t), command);
    best = std::max(best, passes * static_cast<double>(bytes) / seconds);
  }
  return best;
}

} // namespace

double peakFlops(const Invocation &invocation) {
  static std::map<std::pair<bool, unsigned>, double> known;
  const Command &command = invocation.command;
  const bool isDouble = std::ranges::any_of(
      invocation.arguments.arrays, [](const auto &entry) { return entry.second.type.element.name() == "f64"; });
  double &peak = known[{isDouble, command.threads}];
  if (peak == 0) peak = isDouble ? measureFlops<double>("double", command) : measureFlops<float>("float", command);
  return peak;
}

double peakBandwidth(const Invocation &invocation) {
  static std::map<std::pair<uint64_t, unsigned>, double> known;
  constexpr uint64_t step = 16 << 10, beyondCaches = 1 << 30;
  const uint64_t bytes = std::clamp(invocation.footprint() / step * step, step, beyondCaches);
  double &peak = known[{bytes, invocation.command.threads}];
  if (peak == 0) peak = measureBandwidth(bytes, invocation.command);
  return peak;
}

} // namespace spirv_run
