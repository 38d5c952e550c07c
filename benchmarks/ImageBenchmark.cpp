// Times the kernels of images.cl on images of several formats.

#include "OpenCl.h"
#include "WarmUp.h"

#include <iostream>

namespace {

constexpr size_t width = 1280, height = 720;

struct Format {
  const char *name;
  cl_channel_order order;
  cl_channel_type type;
};

constexpr Format formats[] = {
    {"rgba8", CL_RGBA, CL_UNORM_INT8}, {"rgba32f", CL_RGBA, CL_FLOAT}, {"r32f", CL_R, CL_FLOAT}};

void measure(benchmark::State &state, const cl::CommandQueue &queue, cl::Kernel kernel, const Format &format) {
  const auto create = [&](cl_mem_flags access) {
    const cl::Image2D image(cl::Context::getDefault(), access, {format.order, format.type}, width, height);
    queue.enqueueFillImage(image, cl_float4{{0.2F, 0.4F, 0.6F, 0.8F}}, {0, 0, 0}, {width, height, 1});
    return image;
  };
  const cl::Image2D in = create(CL_MEM_READ_ONLY), out = create(CL_MEM_WRITE_ONLY);
  kernel.setArg(0, in);
  kernel.setArg(1, out);
  const auto launch = [&] {
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, {width, height});
    queue.finish();
  };
  warmUp(launch);
  while (state.KeepRunning()) launch();
}

} // namespace

int main(int count, char **words) try {
  benchmark::Initialize(&count, words);
  if (benchmark::ReportUnrecognizedArguments(count, words)) return 2;
  const cl::CommandQueue queue = openQueue();
  for (const char *name : {"invert", "blur", "zoom", "turn"})
    for (const Format &format : formats)
      addBenchmark(std::string("image/") + name + '_' + format.name, [&, name](benchmark::State &state) {
        measure(state, queue, {cl::Program(readFile(SOURCE_FOLDER "/images.cl"), /*build=*/true), name}, format);
      })->Unit(benchmark::kMicrosecond);
  return benchmark::RunSpecifiedBenchmarks() == 0;
} catch (const std::exception &error) {
  std::cerr << "failed: " << error.what() << '\n';
  return 1;
}
