// The commands that run code.

#include "opencl/Declaration.h"
#include "opencl/Kernel.h"
#include "opencl/MemoryObject.h"
#include "runtime/Arithmetic.h"

#include <cstring>

namespace weft::opencl {
namespace {

/// Without a global size there is nothing to run.
runtime::Range readRange(cl_uint dimensions, const size_t *offset, const size_t *global, const size_t *local) {
  require(dimensions >= 1 && dimensions <= 3, CL_INVALID_WORK_DIMENSION, "a range has one to three dimensions");
  runtime::Range range{.dimensions = dimensions};
  if (local) range.localSize = {1, 1, 1};
  for (unsigned dimension = 0; dimension < dimensions; ++dimension) {
    range.globalSize[dimension] = global ? global[dimension] : 0;
    if (offset) range.globalOffset[dimension] = offset[dimension];
    if (local) (*range.localSize)[dimension] = local[dimension];
  }
  return range;
}

const runtime::Kernel &kernelFor(const Queue &queue, cl_kernel handle) {
  const Kernel &kernel = Kernel::from(handle);
  requireSameContext(queue, kernel);
  require(!kernel.kernel.arguments.firstUnset(), CL_INVALID_KERNEL_ARGS, "an argument is not set");
  return kernel.kernel;
}

void launchRange(const Submission &submission, cl_kernel handle, cl_uint dimensions, const size_t *offset,
                 const size_t *global, const size_t *local) {
  const runtime::Kernel &kernel = kernelFor(submission.queue, handle);
  const runtime::Range range = readRange(dimensions, offset, global, local);
  kernel.checkLaunch(range);
  checkUniformGroups(kernel, range);
  submission.launch(CL_COMMAND_NDRANGE_KERNEL, kernel, range);
}

void launchTask(const Submission &submission, cl_kernel handle) {
  const runtime::Kernel &kernel = kernelFor(submission.queue, handle);
  const runtime::Range range{.localSize = abi::Size3{1, 1, 1}};
  kernel.checkLaunch(range);
  submission.launch(CL_COMMAND_TASK, kernel, range);
}

void launchNative(const Submission &submission, void (*function)(void *), void *arguments, size_t size,
                  cl_uint bufferCount, const cl_mem *buffers, const void **places) {
  require(function, CL_INVALID_VALUE, "the function is null");
  require(!arguments == !size && !buffers == !bufferCount && !places == !bufferCount, CL_INVALID_VALUE,
          "a pointer and its size disagree");
  const runtime::Memory block = size ? runtime::Memory::allocate(size) : runtime::Memory();
  if (size) std::memcpy(block.data(), arguments, size);
  std::vector<runtime::Memory> used;
  for (cl_uint index = 0; index < bufferCount; ++index) {
    if (buffers[index]) used.push_back(MemoryObject::bufferFrom(buffers[index]).usedBy(submission).memory);
    const auto address = reinterpret_cast<uintptr_t>(buffers[index] ? used.back().data() : nullptr);
    const size_t offset = reinterpret_cast<uintptr_t>(places[index]) - reinterpret_cast<uintptr_t>(arguments);
    require(block.contains(offset, sizeof address), CL_INVALID_VALUE, "a buffer's place is not within the arguments");
    std::memcpy(block.data() + offset, &address, sizeof address);
  }
  submission.call(CL_COMMAND_NATIVE_KERNEL, [function, block, used = std::move(used)] { function(block.data()); });
}

/// A kernel that cannot tell one local size from another is run with whatever is fastest.
void suggestLocalSize(cl_command_queue queue, cl_kernel handle, cl_uint dimensions, const size_t *offset,
                      const size_t *global, size_t *suggestion) {
  const runtime::Kernel &kernel = kernelFor(Queue::from(queue), handle);
  const runtime::Range range = readRange(dimensions, offset, global, nullptr);
  kernel.checkLaunch(range);
  require(runtime::volume(range.globalSize) != 0, CL_INVALID_GLOBAL_WORK_SIZE, "the range is empty");
  require(suggestion, CL_INVALID_VALUE, "there is nowhere to put the answer");
  std::copy_n(runtime::visibleLocalSize(range, kernel.info).begin(), dimensions, suggestion);
}

} // namespace

void addLaunchEntries(DispatchTable &table) {
  WEFT_SERVE(table, clEnqueueNDRangeKernel, Command<launchRange>::enqueue);
  WEFT_SERVE(table, clEnqueueTask, Command<launchTask>::enqueue);
  WEFT_SERVE(table, clEnqueueNativeKernel, Command<launchNative>::enqueue);
  WEFT_SERVE_EXTENSION(table, clGetKernelSuggestedLocalWorkSizeKHR, suggestLocalSize);
}

} // namespace weft::opencl
