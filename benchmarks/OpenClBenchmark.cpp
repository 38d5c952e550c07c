// Times the kernels of kernels/ through OpenCL. With --source they are built from OpenCL C instead of SPIR-V.

#include "OpenCl.h"
#include "WarmUp.h"
#include "Workload.h"

#include <filesystem>
#include <iostream>
#include <set>

namespace {

namespace fs = std::filesystem;

struct Driver {
  cl::CommandQueue queue = openQueue();
  cl::Context context = queue.getInfo<CL_QUEUE_CONTEXT>();
  bool usesSource = false;
};

/// One kernel's buffers on the device.
class Case {
public:
  Case(const Driver &driver, const fs::path &path)
      : driver(driver), source(readFile(path)), workload(source),
        module(readFile(fs::path(MODULE_FOLDER) / path.filename().replace_extension(".spv"))) {
    for (Workload::Argument &argument : workload.arguments) {
      cl::Buffer &buffer = buffers.emplace_back();
      if (argument.kind == Workload::Argument::Kind::Buffer)
        buffer = {driver.context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, argument.bytes.size(),
                  argument.bytes.data()};
    }
  }

  void build() {
    const cl::Program program = driver.usesSource
                                    ? cl::Program(driver.context, source)
                                    : cl::Program(driver.context, std::vector<char>(module.begin(), module.end()));
    program.build(driver.usesSource ? "-cl-std=CL3.0" : "");
    kernel = cl::Kernel(program, "run");
    for (cl_uint index = 0; index < buffers.size(); ++index) {
      const auto &[kind, bytes] = workload.arguments[index];
      if (kind == Workload::Argument::Kind::Buffer)
        kernel.setArg(index, buffers[index]);
      else
        kernel.setArg(index, bytes.size(), kind == Workload::Argument::Kind::Value ? bytes.data() : nullptr);
    }
  }

  void launchAndFinish() const {
    const size_t *local = workload.local.empty() ? nullptr : workload.local.data();
    const cl_int status = clEnqueueNDRangeKernel(driver.queue(), kernel(), workload.global.size(), nullptr,
                                                 workload.global.data(), local, 0, nullptr, nullptr);
    if (status != CL_SUCCESS) throw cl::Error(status, "clEnqueueNDRangeKernel");
    driver.queue.finish();
  }

private:
  const Driver &driver;
  std::string source;
  Workload workload;
  std::string module;
  std::vector<cl::Buffer> buffers;
  cl::Kernel kernel;
};

void timeLaunch(benchmark::State &state, Case &subject) {
  subject.build();
  warmUp([&] { subject.launchAndFinish(); });
  while (state.KeepRunning()) subject.launchAndFinish();
}

/// Drivers put off different parts of a build until the first launch, so only the two together can be compared.
void timeFirstResult(benchmark::State &state, Case &subject) {
  while (state.KeepRunning()) {
    subject.build();
    subject.launchAndFinish();
  }
}

benchmark::internal::Benchmark *add(const std::string &group, void (*measure)(benchmark::State &, Case &),
                                    const Driver &driver, const fs::path &path) {
  const auto body = [=, &driver](benchmark::State &state) {
    Case subject(driver, path);
    measure(state, subject);
  };
  return addBenchmark(group + '/' + path.stem().string(), body)->Unit(benchmark::kMillisecond);
}

} // namespace

int main(int count, char **words) try {
  benchmark::Initialize(&count, words);
  const bool usesSource = count == 2 && words[1] == std::string("--source");
  if (!usesSource && benchmark::ReportUnrecognizedArguments(count, words)) return 2;

  setenv("WEFT_CACHE", "0", 0);
  const Driver driver{.usesSource = usesSource};

  const fs::path folder = SOURCE_FOLDER;
  const std::set<fs::path> kernels(fs::directory_iterator(folder / "kernels"), {});
  for (const fs::path &path : kernels) add("run", timeLaunch, driver, path);
  for (const fs::path &path : kernels) add("first_result", timeFirstResult, driver, path)->Iterations(1);
  add("latency", timeLaunch, driver, folder / "empty.cl")->Unit(benchmark::kMicrosecond);
  return benchmark::RunSpecifiedBenchmarks() == 0;
} catch (const std::exception &error) {
  std::cerr << "failed: " << error.what() << '\n';
  return 1;
}
