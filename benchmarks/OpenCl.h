#pragma once

#define CL_HPP_TARGET_OPENCL_VERSION 300
#define CL_HPP_ENABLE_EXCEPTIONS
#include <CL/opencl.hpp>
#include <benchmark/benchmark.h>

#include <filesystem>
#include <fstream>
#include <sstream>

inline std::string readFile(const std::filesystem::path &path) {
  std::ostringstream contents;
  if (!(contents << std::ifstream(path, std::ios::binary).rdbuf()))
    throw std::runtime_error("cannot read " + path.string());
  return contents.str();
}

/// A queue on the first CPU device that the OpenCL loader finds: Weft's, unless OCL_ICD_VENDORS names other drivers.
/// The report gets the platform's name.
inline cl::CommandQueue openQueue() {
  setenv("OCL_ICD_VENDORS", ICD_FOLDER, 0);
  // Some drivers' queues don't keep their context alive, so the bindings' default does.
  const cl::CommandQueue queue{cl::Context::setDefault(cl::Context(CL_DEVICE_TYPE_CPU))};
  const cl::Platform platform(queue.getInfo<CL_QUEUE_DEVICE>().getInfo<CL_DEVICE_PLATFORM>());
  benchmark::AddCustomContext("platform", platform.getInfo<CL_PLATFORM_NAME>());
  return queue;
}

/// Registers a benchmark that is timed by the clock on the wall. A call that fails ends only that one.
benchmark::internal::Benchmark *addBenchmark(const std::string &name, const auto &measure) {
  const auto body = [=](benchmark::State &state) {
    try {
      measure(state);
    } catch (const cl::Error &error) {
      state.SkipWithError((error.what() + (" returned " + std::to_string(error.err()))).c_str());
    }
  };
  return benchmark::RegisterBenchmark(name.c_str(), body)->UseRealTime();
}
