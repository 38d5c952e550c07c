#include "opencl/Buffer.h"

#include "opencl/Answer.h"
#include "opencl/Device.h"
#include "opencl/Queue.h"

#include <bit>
#include <cstring>

namespace weft::opencl {
namespace {

using runtime::Memory;

void checkFlags(cl_mem_flags flags) {
  constexpr cl_mem_flags kernelAccess = CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY | CL_MEM_READ_ONLY;
  constexpr cl_mem_flags hostAccess = CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS;
  constexpr cl_mem_flags ownMemory = CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR;
  require(!(flags & ~(kernelAccess | hostAccess | ownMemory | CL_MEM_USE_HOST_PTR)), CL_INVALID_VALUE,
          "a memory flag is unknown");
  require(std::popcount(flags & kernelAccess) <= 1 && std::popcount(flags & hostAccess) <= 1 &&
              !(flags & CL_MEM_USE_HOST_PTR && flags & ownMemory),
          CL_INVALID_VALUE, "the memory flags contradict each other");
}

Memory allocate(size_t size, const void *contents) {
  try {
    Memory memory = Memory::allocate(size);
    if (contents) std::memcpy(memory.data(), contents, size);
    return memory;
  } catch (const Error &error) {
    throw Refusal(CL_MEM_OBJECT_ALLOCATION_FAILURE, error.what());
  }
}

cl_mem createBuffer(cl_context handle, cl_mem_flags flags, size_t size, void *host) {
  Context &context = Context::from(handle);
  checkFlags(flags);
  require(size != 0 && size <= Device::largestAllocation(), CL_INVALID_BUFFER_SIZE, "the size is zero or too large");
  require(!host == !(flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR)), CL_INVALID_HOST_PTR,
          "the host pointer and the flags disagree");
  Memory memory = flags & CL_MEM_USE_HOST_PTR ? Memory::borrow(host, size) : allocate(size, host);
  return (new Buffer(context, flags ? flags : CL_MEM_READ_WRITE, std::move(memory)))->handle();
}

void getBufferInfo(cl_mem handle, cl_mem_info query, size_t capacity, void *place, size_t *size) {
  const Buffer &buffer = Buffer::from(handle);
  const Answer answer{capacity, place, size};
  switch (query) {
  case CL_MEM_TYPE: return answer.value<cl_mem_object_type>(CL_MEM_OBJECT_BUFFER);
  case CL_MEM_FLAGS: return answer.value<cl_mem_flags>(buffer.flags);
  case CL_MEM_SIZE: return answer.value<size_t>(buffer.memory.size());
  case CL_MEM_HOST_PTR:
    return answer.value<void *>(buffer.flags & CL_MEM_USE_HOST_PTR ? buffer.memory.data() : nullptr);
  case CL_MEM_MAP_COUNT: return answer.value<cl_uint>(0);
  case CL_MEM_REFERENCE_COUNT: return answer.value<cl_uint>(buffer.referenceCount());
  case CL_MEM_CONTEXT: return answer.value<cl_context>(buffer.context->handle());
  case CL_MEM_ASSOCIATED_MEMOBJECT: return answer.value<cl_mem>(nullptr);
  case CL_MEM_OFFSET: return answer.value<size_t>(0);
  case CL_MEM_USES_SVM_POINTER: return answer.value<cl_bool>(CL_FALSE);
  case CL_MEM_PROPERTIES: return answer.bytes({});
  default: Answer::unknown(query);
  }
}

/// The part of a buffer that a command names. The buffer must have none of the `forbidding` flags.
Memory partOf(const Queue &queue, cl_mem handle, size_t offset, size_t size, cl_mem_flags forbidding = 0) {
  const Buffer &buffer = Buffer::from(handle);
  requireSameContext(queue, buffer);
  require(buffer.memory.contains(offset, size), CL_INVALID_VALUE, "the region is not within the buffer");
  require(!(buffer.flags & forbidding), CL_INVALID_OPERATION, "the buffer's flags forbid the host this access");
  return buffer.memory.slice(offset, size);
}

Memory hostMemory(const void *host, size_t size) {
  require(host, CL_INVALID_VALUE, "the host pointer is null");
  return Memory::borrow(const_cast<void *>(host), size);
}

void enqueueRead(cl_command_queue handle, cl_mem buffer, cl_bool isBlocking, size_t offset, size_t size, void *host,
                 cl_uint waitCount, const cl_event *waitList, cl_event *event) {
  Queue &queue = Queue::from(handle);
  const Memory source = partOf(queue, buffer, offset, size, CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS);
  const Submission submission(queue, waitCount, waitList, event);
  submission.conclude(CL_COMMAND_READ_BUFFER, queue.commands->copy(hostMemory(host, size), source, submission.order()),
                      isBlocking);
}

void enqueueWrite(cl_command_queue handle, cl_mem buffer, cl_bool isBlocking, size_t offset, size_t size,
                  const void *host, cl_uint waitCount, const cl_event *waitList, cl_event *event) {
  Queue &queue = Queue::from(handle);
  const Memory target = partOf(queue, buffer, offset, size, CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS);
  const Submission submission(queue, waitCount, waitList, event);
  submission.conclude(CL_COMMAND_WRITE_BUFFER, queue.commands->copy(target, hostMemory(host, size), submission.order()),
                      isBlocking);
}

void enqueueCopy(cl_command_queue handle, cl_mem from, cl_mem to, size_t fromOffset, size_t toOffset, size_t size,
                 cl_uint waitCount, const cl_event *waitList, cl_event *event) {
  Queue &queue = Queue::from(handle);
  const Memory source = partOf(queue, from, fromOffset, size);
  const Memory target = partOf(queue, to, toOffset, size);
  require(!source.overlaps(target), CL_MEM_COPY_OVERLAP, "the two regions overlap");
  const Submission submission(queue, waitCount, waitList, event);
  submission.conclude(CL_COMMAND_COPY_BUFFER, queue.commands->copy(target, source, submission.order()));
}

} // namespace

void addBufferEntries(cl_icd_dispatch &table) {
  WEFT_SERVE(table, clCreateBuffer, createBuffer);
  WEFT_SERVE(table, clRetainMemObject, Buffer::retain);
  WEFT_SERVE(table, clReleaseMemObject, Buffer::release);
  WEFT_SERVE(table, clGetMemObjectInfo, getBufferInfo);
  WEFT_SERVE(table, clEnqueueReadBuffer, enqueueRead);
  WEFT_SERVE(table, clEnqueueWriteBuffer, enqueueWrite);
  WEFT_SERVE(table, clEnqueueCopyBuffer, enqueueCopy);
}

} // namespace weft::opencl
