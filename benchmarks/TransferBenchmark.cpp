// Times OpenCL's commands that move or fill memory, from enqueue to finish.

#include "OpenCl.h"

#include <bit>
#include <iostream>

namespace {

using Triple = std::array<size_t, 3>;

constexpr size_t texelBytes = 4;
constexpr size_t rowGap = 64; ///< So that a rectangle's rows are not one run of bytes.
constexpr Triple origin{};

/// A square of texels, and two of each kind of place to keep it.
struct Places {
  Places(const cl::CommandQueue &queue, size_t bytes)
      : queue(queue), bytes(bytes), side(size_t(1) << std::countr_zero(bytes / texelBytes) / 2),
        pitch(side * texelBytes + rowGap), host(side * pitch, 1) {
    const auto context = queue.getInfo<CL_QUEUE_CONTEXT>();
    for (cl::Buffer &buffer : buffers) buffer = {context, CL_MEM_COPY_HOST_PTR, host.size(), host.data()};
    for (cl::Image2D &image : images)
      image = {context, CL_MEM_COPY_HOST_PTR, {CL_RGBA, CL_UNORM_INT8}, side, side, 0, host.data()};
  }

  Triple texels() const { return {side, side, 1}; }
  Triple rectangle() const { return {side * texelBytes, side, 1}; }

  void read() { queue.enqueueReadBuffer(buffers[0], true, 0, bytes, host.data()); }
  void write() { queue.enqueueWriteBuffer(buffers[0], true, 0, bytes, host.data()); }
  void copy() { queue.enqueueCopyBuffer(buffers[0], buffers[1], 0, 0, bytes); }
  void fill() { queue.enqueueFillBuffer(buffers[0], 1.5F, 0, bytes); }
  void clear() { queue.enqueueFillBuffer(buffers[0], cl_uchar(0), 0, bytes); }

  void readRectangle() {
    queue.enqueueReadBufferRect(buffers[0], true, origin, origin, rectangle(), pitch, 0, 0, 0, host.data());
  }
  void writeRectangle() {
    queue.enqueueWriteBufferRect(buffers[0], true, origin, origin, rectangle(), pitch, 0, 0, 0, host.data());
  }
  void copyRectangle() {
    queue.enqueueCopyBufferRect(buffers[0], buffers[1], origin, origin, rectangle(), pitch, 0, pitch, 0);
  }

  void readImage() { queue.enqueueReadImage(images[0], true, origin, texels(), 0, 0, host.data()); }
  void writeImage() { queue.enqueueWriteImage(images[0], true, origin, texels(), 0, 0, host.data()); }
  void copyImage() { queue.enqueueCopyImage(images[0], images[1], origin, origin, texels()); }
  void fillImage() { queue.enqueueFillImage(images[0], cl_float4{{0.25F, 0.5F, 0.75F, 1}}, origin, texels()); }

  cl::CommandQueue queue;
  size_t bytes, side, pitch;
  std::vector<char> host;
  std::array<cl::Buffer, 2> buffers;
  std::array<cl::Image2D, 2> images;
};

constexpr std::array<std::pair<const char *, void (Places::*)()>, 12> commands{{
    {"read", &Places::read},
    {"write", &Places::write},
    {"copy", &Places::copy},
    {"fill", &Places::fill},
    {"clear", &Places::clear},
    {"read_rectangle", &Places::readRectangle},
    {"write_rectangle", &Places::writeRectangle},
    {"copy_rectangle", &Places::copyRectangle},
    {"read_image", &Places::readImage},
    {"write_image", &Places::writeImage},
    {"copy_image", &Places::copyImage},
    {"fill_image", &Places::fillImage},
}};

} // namespace

int main(int count, char **words) try {
  benchmark::Initialize(&count, words);
  if (benchmark::ReportUnrecognizedArguments(count, words)) return 2;
  const cl::CommandQueue queue = openQueue();

  std::unique_ptr<Places> places; // The commands of one size share them: large ones take long to make.
  for (const size_t kibibytes : {4, 64, 1 << 10, 16 << 10, 256 << 10})
    for (const auto &[name, command] : commands)
      addBenchmark(name + ('/' + std::to_string(kibibytes)) + "KiB", [&, kibibytes, command](benchmark::State &state) {
        const size_t bytes = kibibytes << 10;
        if (!places || places->bytes != bytes) places = std::make_unique<Places>(queue, bytes);
        const auto run = [&] {
          std::invoke(command, *places);
          queue.finish();
        };
        run();
        while (state.KeepRunning()) run();
        state.SetBytesProcessed(state.iterations() * static_cast<int64_t>(bytes));
      })->Unit(benchmark::kMicrosecond);
  return benchmark::RunSpecifiedBenchmarks() == 0;
} catch (const std::exception &error) {
  std::cerr << "failed: " << error.what() << '\n';
  return 1;
}
