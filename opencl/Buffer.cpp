#include "opencl/MemoryObject.h"
#include "opencl/Region.h"

#include <cstring>

namespace weft::opencl {
namespace {

using runtime::Box;
using runtime::Memory;

cl_mem createBufferWithProperties(cl_context handle, const cl_mem_properties *list, cl_mem_flags flags, size_t size,
                                  void *host) {
  Context &context = Context::from(handle);
  auto properties = readMemoryProperties(list);
  Device::checkAllocationSize(size);
  flags = completeFlags(flags, host);
  Memory memory = Memory::borrow(host, size);
  if (!(flags & CL_MEM_USE_HOST_PTR)) {
    memory = allocateOrRefuse(size, CL_MEM_OBJECT_ALLOCATION_FAILURE);
    if (host) std::memcpy(memory.data(), host, size);
  } else if (const auto shared = context.allocations.find(host)) {
    require(shared->memory.contains(memory.data() - shared->memory.data(), size), CL_INVALID_BUFFER_SIZE,
            "the buffer is larger than the shared allocation that it uses");
  }
  return (new MemoryObject(context, CL_MEM_OBJECT_BUFFER, flags, memory, nullptr, std::move(properties)))->handle();
}

cl_mem createBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host) {
  return createBufferWithProperties(context, nullptr, flags, size, host);
}

cl_mem createSubBuffer(cl_mem handle, cl_mem_flags flags, cl_buffer_create_type type, const void *description) {
  MemoryObject &parent = MemoryObject::bufferFrom(handle);
  require(!parent.parent, CL_INVALID_MEM_OBJECT, "a sub-buffer has no sub-buffers");
  flags = inheritFlags(flags, parent);
  require(type == CL_BUFFER_CREATE_TYPE_REGION && description, CL_INVALID_VALUE, "a sub-buffer needs a region");
  const auto &[origin, size] = *static_cast<const cl_buffer_region *>(description);
  const Memory part = rowOf(parent.memory, origin, size).memory;
  Device::checkAllocationSize(size);
  require(origin % abi::maxAlignment == 0, CL_MISALIGNED_SUB_BUFFER_OFFSET, "the origin is not a multiple of 128");
  return (new MemoryObject(*parent.context, CL_MEM_OBJECT_BUFFER, flags, part, &parent, {}))->handle();
}

const Memory &bytesOf(const Submission &submission, cl_mem buffer, HostAccess access = HostAccess::None) {
  return MemoryObject::bufferFrom(buffer).usedBy(submission, access).memory;
}

void readBuffer(const Submission &submission, cl_mem buffer, cl_bool isBlocking, size_t offset, size_t size,
                void *host) {
  const Box source = rowOf(bytesOf(submission, buffer, HostAccess::Read), offset, size);
  submission.copy(CL_COMMAND_READ_BUFFER, rowOf(hostMemory(host), 0, size), source, isBlocking);
}

void writeBuffer(const Submission &submission, cl_mem buffer, cl_bool isBlocking, size_t offset, size_t size,
                 const void *host) {
  const Box target = rowOf(bytesOf(submission, buffer, HostAccess::Write), offset, size);
  submission.copy(CL_COMMAND_WRITE_BUFFER, target, rowOf(hostMemory(host), 0, size), isBlocking);
}

void copyBuffer(const Submission &submission, cl_mem from, cl_mem to, size_t fromOffset, size_t toOffset, size_t size) {
  const Box source = rowOf(bytesOf(submission, from), fromOffset, size);
  submission.copyApart(CL_COMMAND_COPY_BUFFER, rowOf(bytesOf(submission, to), toOffset, size), source);
}

Box bufferRectangle(const Memory &whole, const size_t *origin, const size_t *region, Box::Pitches pitches) {
  Box box = rectangleOf(whole, readTriple(origin), readTriple(region), pitches);
  require(box.pitches.slice % box.pitches.row == 0, CL_INVALID_VALUE, "a slice is not a whole number of rows");
  return box;
}

template <HostAccess Access, class Pointer>
void transferRectangle(const Submission &submission, cl_mem buffer, cl_bool isBlocking, const size_t *origin,
                       const size_t *hostOrigin, const size_t *region, size_t rowPitch, size_t slicePitch,
                       size_t hostRowPitch, size_t hostSlicePitch, Pointer host) {
  const Box inBuffer = bufferRectangle(bytesOf(submission, buffer, Access), origin, region, {rowPitch, slicePitch});
  const Box onHost = bufferRectangle(hostMemory(host), hostOrigin, region, {hostRowPitch, hostSlicePitch});
  if (Access == HostAccess::Read) return submission.copy(CL_COMMAND_READ_BUFFER_RECT, onHost, inBuffer, isBlocking);
  submission.copy(CL_COMMAND_WRITE_BUFFER_RECT, inBuffer, onHost, isBlocking);
}

void copyRectangle(const Submission &submission, cl_mem from, cl_mem to, const size_t *fromOrigin,
                   const size_t *toOrigin, const size_t *region, size_t fromRowPitch, size_t fromSlicePitch,
                   size_t toRowPitch, size_t toSlicePitch) {
  const Box source = bufferRectangle(bytesOf(submission, from), fromOrigin, region, {fromRowPitch, fromSlicePitch});
  const Box target = bufferRectangle(bytesOf(submission, to), toOrigin, region, {toRowPitch, toSlicePitch});
  require(from != to || source.pitches.row == target.pitches.row || source.pitches.slice == target.pitches.slice,
          CL_INVALID_VALUE, "the pitches differ within one buffer");
  submission.copyApart(CL_COMMAND_COPY_BUFFER_RECT, target, source);
}

void fillBuffer(const Submission &submission, cl_mem buffer, const void *pattern, size_t patternSize, size_t offset,
                size_t size) {
  const Box target = rowOf(bytesOf(submission, buffer), offset, size);
  submission.fill(CL_COMMAND_FILL_BUFFER, target, readPattern(pattern, patternSize, offset, size));
}

void *mapBuffer(const Submission &submission, cl_mem handle, cl_bool isBlocking, cl_map_flags flags, size_t offset,
                size_t size) {
  MemoryObject &buffer = MemoryObject::bufferFrom(handle).usedBy(submission, accessOfMap(flags));
  require(size != 0, CL_INVALID_VALUE, "the region is empty");
  return buffer.map(submission, CL_COMMAND_MAP_BUFFER, rowOf(buffer.memory, offset, size).row(0), isBlocking);
}

} // namespace

void addBufferEntries(cl_icd_dispatch &table) {
  constexpr auto readRectangle = transferRectangle<HostAccess::Read, void *>;
  constexpr auto writeRectangle = transferRectangle<HostAccess::Write, const void *>;
  WEFT_SERVE(table, clCreateBuffer, createBuffer);
  WEFT_SERVE(table, clCreateBufferWithProperties, createBufferWithProperties);
  WEFT_SERVE(table, clCreateSubBuffer, createSubBuffer);
  WEFT_SERVE(table, clEnqueueReadBuffer, Command<readBuffer>::enqueue);
  WEFT_SERVE(table, clEnqueueWriteBuffer, Command<writeBuffer>::enqueue);
  WEFT_SERVE(table, clEnqueueCopyBuffer, Command<copyBuffer>::enqueue);
  WEFT_SERVE(table, clEnqueueReadBufferRect, Command<readRectangle>::enqueue);
  WEFT_SERVE(table, clEnqueueWriteBufferRect, Command<writeRectangle>::enqueue);
  WEFT_SERVE(table, clEnqueueCopyBufferRect, Command<copyRectangle>::enqueue);
  WEFT_SERVE(table, clEnqueueFillBuffer, Command<fillBuffer>::enqueue);
  WEFT_SERVE(table, clEnqueueMapBuffer, Command<mapBuffer>::enqueue);
}

} // namespace weft::opencl
