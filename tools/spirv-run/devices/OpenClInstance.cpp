#include "devices/OpenClInstance.h"

#include "Clock.h"
#include "Signature.h"
#include "Text.h"
#include "devices/OpenClProgram.h"

#include <algorithm>

namespace spirv_run {
namespace {

using opencl::Owned;

/// OpenCL limits a launch's threads only through sub-devices.
Owned<cl_device_id> withThreads(const Device &device, unsigned threads) {
  if (threads == device.threads) return {Owned<cl_device_id>(), device.id};
  const std::array<cl_device_partition_property, 4> counts{CL_DEVICE_PARTITION_BY_COUNTS, threads};
  cl_device_id part = nullptr;
  concerning("--threads", [&] { OPENCL(clCreateSubDevices)(device.id, counts.data(), 1, &part, nullptr); });
  return {part, OPENCL(clReleaseDevice).unchecked};
}

/// Where the driver doesn't name the parameter's type, the array's axes have to tell.
cl_image_desc describeImage(const weft::Size &size, std::string_view typeName) {
  const auto [width, second, third] = size.values;
  const size_t height = std::max<size_t>(second, 1), depth = std::max<size_t>(third, 1);
  const auto is = [&](std::string_view kind) { return typeName.contains(kind); };
  const auto hasAxes = [&](unsigned axes) { return !is("image") && size.dimensions == axes; };
  if (is("1d_array")) return {CL_MEM_OBJECT_IMAGE1D_ARRAY, width, 0, 0, height};
  if (is("2d_array")) return {CL_MEM_OBJECT_IMAGE2D_ARRAY, width, height, 0, depth};
  if (is("1d_buffer")) return {CL_MEM_OBJECT_IMAGE1D_BUFFER, width};
  if (is("1d") || hasAxes(1)) return {CL_MEM_OBJECT_IMAGE1D, width};
  if (is("3d") || hasAxes(3)) return {CL_MEM_OBJECT_IMAGE3D, width, height, depth};
  return {CL_MEM_OBJECT_IMAGE2D, width, height};
}

class OpenClInstance final : public Instance {
public:
  OpenClInstance(const Invocation &invocation, const Device &whole)
      : invocation(invocation), name(whole.name), device(withThreads(whole, whole.threadsFor(invocation.command))) {
    for (const auto &entry : invocation.arguments.arrays)
      if (memberPointerAt(invocation.signature(), entry.first))
        refuse("a pointer within a struct cannot be given to " + name + ", whose buffers have no address");
    cl_device_id id = device.get();
    context = OPENCL(clCreateContext).create(OPENCL(clReleaseContext), nullptr, 1, &id, nullptr, nullptr);
    queue = OPENCL(clCreateCommandQueue).create(OPENCL(clReleaseCommandQueue), context.get(), id, 0);
    buildSeconds = secondsFor([&] {
      program = buildProgram(invocation, context.get(), id);
      kernel =
          OPENCL(clCreateKernel).create(OPENCL(clReleaseKernel), program.get(), invocation.signature().name.c_str());
    });
    for (unsigned index = 0; index < invocation.signature().parameters.size(); ++index)
      concerning("argument " + inQuotes(nameOf(invocation.signature(), index)), [&] {
        if (invocation.arguments.arrays.contains(index)) return place(index);
        std::visit([&](const auto &value) { set(index, value); }, invocation.arguments.values.at(index));
      });
  }

  void launch() override {
    const weft::Range &range = invocation.command.range;
    std::array<size_t, 3> local{1, 1, 1};
    const weft::Size &chosen = range.local.dimensions ? range.local : invocation.signature().requiredLocalSize;
    std::ranges::copy_n(chosen.values.begin(), chosen.dimensions, local.begin());
    concerning(name, [&] {
      OPENCL(clEnqueueNDRangeKernel)(queue.get(), kernel.get(), range.global.dimensions, range.offset.values.data(),
                                     range.global.values.data(), chosen.dimensions ? local.data() : nullptr, 0, nullptr,
                                     nullptr);
      OPENCL(clFinish)(queue.get());
    });
  }

  void read(unsigned index, std::span<std::byte> bytes) override {
    transfer(index, bytes, OPENCL(clEnqueueReadBuffer), OPENCL(clEnqueueReadImage));
  }

  void write(unsigned index, std::span<const std::byte> bytes) override {
    transfer(index, bytes, OPENCL(clEnqueueWriteBuffer), OPENCL(clEnqueueWriteImage));
  }

private:
  void transfer(unsigned index, auto bytes, auto ofBuffer, auto ofImage) {
    if (bytes.empty()) return;
    cl_mem memory = memories.at(index).get();
    constexpr std::array<size_t, 3> origin{};
    concerning(name, [&] {
      if (regions.contains(index))
        ofImage(queue.get(), memory, CL_TRUE, origin.data(), regions.at(index).data(), 0, 0, bytes.data(), 0, nullptr,
                nullptr);
      else
        ofBuffer(queue.get(), memory, CL_TRUE, 0, bytes.size(), bytes.data(), 0, nullptr, nullptr);
      // A blocking write need only have taken a copy of the bytes.
      OPENCL(clFinish)(queue.get());
    });
  }

  Owned<cl_mem> createBuffer(size_t bytes) {
    return OPENCL(clCreateBuffer)
        .create(OPENCL(clReleaseMemObject), context.get(), CL_MEM_READ_WRITE, std::max<size_t>(bytes, 1), nullptr);
  }

  Owned<cl_mem> createImage(unsigned index, const ImageLayout &layout) {
    for (unsigned axis = 0; axis < 3; ++axis) regions[index][axis] = std::max<size_t>(layout.size.values[axis], 1);
    // OpenCL's enumerations are in the order of SPIR-V's.
    const cl_image_format format{CL_R + static_cast<cl_uint>(layout.format.order),
                                 CL_SNORM_INT8 + static_cast<cl_uint>(layout.format.channel)};
    cl_image_desc description =
        describeImage(layout.size, OPENCL(clGetKernelArgInfo).text(kernel.get(), index, CL_KERNEL_ARG_TYPE_NAME));
    if (description.image_type == CL_MEM_OBJECT_IMAGE1D_BUFFER)
      description.buffer = texelBuffers.emplace_back(createBuffer(invocation.storage(index).bytes.size())).get();
    return OPENCL(clCreateImage)
        .create(OPENCL(clReleaseMemObject), context.get(), CL_MEM_READ_WRITE, &format, &description, nullptr);
  }

  void place(unsigned index) {
    const std::vector<std::byte> &bytes = invocation.storage(index).bytes;
    const bool isImage = invocation.images.contains(index);
    memories[index] = isImage ? createImage(index, invocation.images.at(index)) : createBuffer(bytes.size());
    write(index, bytes);
    setHandle(index, memories[index].get());
  }

  void setHandle(unsigned index, const void *handle) {
    OPENCL(clSetKernelArg)(kernel.get(), index, sizeof handle, static_cast<const void *>(&handle));
  }

  void set(unsigned index, const std::vector<std::byte> &bytes) {
    OPENCL(clSetKernelArg)(kernel.get(), index, bytes.size(), bytes.data());
  }
  void set(unsigned index, weft::LocalMemory memory) {
    OPENCL(clSetKernelArg)(kernel.get(), index, memory.bytes, nullptr);
  }
  void set(unsigned index, std::nullptr_t) { setHandle(index, nullptr); }
  void set(unsigned index, weft::Sampler sampler) {
    samplers.push_back(OPENCL(clCreateSampler)
                           .create(OPENCL(clReleaseSampler), context.get(), sampler.normalizedCoordinates,
                                   CL_ADDRESS_NONE + static_cast<cl_uint>(sampler.addressing),
                                   CL_FILTER_NEAREST + static_cast<cl_uint>(sampler.filter)));
    setHandle(index, samplers.back().get());
  }

  const Invocation &invocation;
  std::string name;
  Owned<cl_device_id> device;
  Owned<cl_context> context;
  Owned<cl_command_queue> queue;
  std::vector<Owned<cl_mem>> texelBuffers;
  std::map<unsigned, Owned<cl_mem>> memories;
  std::map<unsigned, std::array<size_t, 3>> regions; ///< Of the images.
  std::vector<Owned<cl_sampler>> samplers;
  Owned<cl_program> program;
  Owned<cl_kernel> kernel;
};

} // namespace

std::unique_ptr<Instance> instantiateOnOpenCl(const Invocation &invocation, const Device &device) {
  return concerning(device.name, [&] { return std::make_unique<OpenClInstance>(invocation, device); });
}

} // namespace spirv_run
