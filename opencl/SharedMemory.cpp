// Memory that is named by pointers: shared virtual memory, and cl_intel_unified_shared_memory.
//
// Kernels run in the host's address space, so any pointer will do in any of these commands. The context's record of its
// allocations answers queries, and tells how far a kernel's pointer argument can reach.

#include "opencl/Answer.h"
#include "opencl/MemoryObject.h"
#include "opencl/Region.h"

#include <bit>

namespace weft::opencl {
namespace {

using runtime::Box;

/// The bytes at a pointer. If the context allocated them, they must be within the allocation, and keep it alive.
Box bytesAt(const Submission &submission, const void *pointer, size_t size) {
  const auto allocation = submission.queue.context->allocations.find(pointer);
  if (!allocation) return size == 0 ? Box::ofRow({}) : rowOf(hostMemory(pointer), 0, size);
  return rowOf(allocation->memory, static_cast<const std::byte *>(pointer) - allocation->memory.data(), size);
}

template <cl_command_type Type>
void copyBytes(const Submission &submission, cl_bool isBlocking, void *target, const void *source, size_t size) {
  submission.copyApart(Type, bytesAt(submission, target, size), bytesAt(submission, source, size), isBlocking);
}

template <cl_command_type Type>
void fillBytes(const Submission &submission, void *target, const void *pattern, size_t patternSize, size_t size) {
  submission.fill(Type, bytesAt(submission, target, size),
                  readPattern(pattern, patternSize, reinterpret_cast<uintptr_t>(target), size));
}

void *allocateVirtual(cl_context handle, cl_svm_mem_flags flags, size_t size, cl_uint alignment) {
  Context &context = Context::from(handle);
  const cl_svm_mem_flags access = flags & (CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY | CL_MEM_READ_ONLY);
  const cl_svm_mem_flags sharing = flags & (CL_MEM_SVM_FINE_GRAIN_BUFFER | CL_MEM_SVM_ATOMICS);
  require(flags == (access | sharing) && std::popcount(access) <= 1 && sharing != CL_MEM_SVM_ATOMICS, CL_INVALID_VALUE,
          "the flags are unknown, or contradict each other");
  return context.allocations.add({}, size, alignment);
}

void freeVirtual(cl_context context, void *pointer) { Context::from(context).allocations.remove(pointer); }

void freeVirtualInOrder(const Submission &submission, cl_uint count, void **list,
                        void (*callback)(cl_command_queue, cl_uint, void **, void *), void *userData) {
  require(!list == !count, CL_INVALID_VALUE, "the list of pointers and its length disagree");
  const std::shared_ptr<Queue> queue = submission.queue.share();
  submission.call(CL_COMMAND_SVM_FREE, [=, pointers = std::vector(list, list + count)]() mutable {
    if (callback) return callback(queue->handle(), count, pointers.data(), userData);
    for (void *pointer : pointers) queue->context->allocations.remove(pointer);
  });
}

void mapVirtual(const Submission &submission, cl_bool isBlocking, cl_map_flags flags, void *pointer, size_t size) {
  require(size != 0, CL_INVALID_VALUE, "the region is empty");
  bytesAt(submission, pointer, size);
  accessOfMap(flags);
  submission.mark(CL_COMMAND_SVM_MAP, isBlocking);
}

void unmapVirtual(const Submission &submission, void *pointer) {
  bytesAt(submission, pointer, 1);
  submission.mark(CL_COMMAND_SVM_UNMAP);
}

void migrateVirtual(const Submission &submission, cl_uint count, const void **pointers, const size_t *sizes,
                    cl_mem_migration_flags flags) {
  require(pointers && count != 0, CL_INVALID_VALUE, "there are no pointers");
  for (cl_uint index = 0; index < count; ++index)
    bytesAt(submission, pointers[index], std::max<size_t>(sizes ? sizes[index] : 0, 1));
  checkMigrationFlags(flags);
  submission.mark(CL_COMMAND_SVM_MIGRATE_MEM);
}

template <cl_unified_shared_memory_type_intel Type>
void *allocateUnified(cl_context handle, cl_device_id device, const cl_mem_properties_intel *properties, size_t size,
                      cl_uint alignment) {
  Context &context = Context::from(handle);
  if (device || Type == CL_MEM_TYPE_DEVICE_INTEL) context.device(device);
  Allocation allocation{.type = Type, .device = device};
  readProperties(properties, CL_INVALID_PROPERTY, [&](cl_mem_properties_intel name, cl_mem_alloc_flags_intel flags) {
    const cl_mem_alloc_flags_intel placement =
        flags & (CL_MEM_ALLOC_INITIAL_PLACEMENT_DEVICE_INTEL | CL_MEM_ALLOC_INITIAL_PLACEMENT_HOST_INTEL);
    require(name == CL_MEM_ALLOC_FLAGS_INTEL && !(flags & ~(placement | CL_MEM_ALLOC_WRITE_COMBINED_INTEL)) &&
                std::popcount(placement) <= int(Type == CL_MEM_TYPE_SHARED_INTEL),
            CL_INVALID_PROPERTY, "an allocation property is unknown, or its flags do not suit the allocation");
    allocation.flags = flags;
  });
  return context.allocations.add(allocation, size, alignment);
}

void *allocateOnHost(cl_context context, const cl_mem_properties_intel *properties, size_t size, cl_uint alignment) {
  return allocateUnified<CL_MEM_TYPE_HOST_INTEL>(context, nullptr, properties, size, alignment);
}

void freeUnified(cl_context handle, void *pointer) {
  Context &context = Context::from(handle);
  require(!pointer || context.allocations.remove(pointer), CL_INVALID_VALUE, "no allocation starts at the pointer");
}

/// Any kernel may reach the allocation through a pointer that it loads, so all commands count as its users.
void freeUnifiedWhenUnused(cl_context context, void *pointer) {
  if (pointer) Context::from(context).awaitQueues();
  freeUnified(context, pointer);
}

void getAllocationInfo(cl_context context, const void *pointer, cl_mem_info_intel query, size_t capacity, void *place,
                       size_t *size) {
  Allocation allocation = Context::from(context).allocations.find(pointer).value_or(Allocation());
  if (allocation.type == CL_MEM_TYPE_UNKNOWN_INTEL) allocation = {};
  const Answer answer{capacity, place, size};
  switch (query) {
  case CL_MEM_ALLOC_TYPE_INTEL: return answer.value<cl_unified_shared_memory_type_intel>(allocation.type);
  case CL_MEM_ALLOC_BASE_PTR_INTEL: return answer.value<void *>(allocation.memory.data());
  case CL_MEM_ALLOC_SIZE_INTEL: return answer.value<size_t>(allocation.memory.size());
  case CL_MEM_ALLOC_DEVICE_INTEL: return answer.value<cl_device_id>(allocation.device);
  case CL_MEM_ALLOC_FLAGS_INTEL: return answer.value<cl_mem_alloc_flags_intel>(allocation.flags);
  default: Answer::unknown(query);
  }
}

void setUnified(const Submission &submission, void *target, cl_int value, size_t size) {
  const auto byte = static_cast<std::byte>(value);
  fillBytes<CL_COMMAND_MEMFILL_INTEL>(submission, target, &byte, 1, size);
}

void migrateUnified(const Submission &submission, const void *pointer, size_t size, cl_mem_migration_flags flags) {
  bytesAt(submission, pointer, size);
  checkMigrationFlags(flags);
  submission.mark(CL_COMMAND_MIGRATEMEM_INTEL);
}

void adviseUnified(const Submission &submission, const void *pointer, size_t size, cl_mem_advice_intel advice) {
  bytesAt(submission, pointer, size);
  require(advice == 0, CL_INVALID_VALUE, "the advice is unknown");
  submission.mark(CL_COMMAND_MEMADVISE_INTEL);
}

} // namespace

void addSharedMemoryEntries(DispatchTable &table) {
  // These two have no way to return a status.
  Entry<allocateVirtual>::name = "clSVMAlloc";
  table.clSVMAlloc = [](auto... arguments) { return Entry<allocateVirtual>::call(arguments..., nullptr); };
  Entry<freeVirtual>::name = "clSVMFree";
  table.clSVMFree = [](auto... arguments) { Entry<freeVirtual>::call(arguments...); };

  WEFT_SERVE(table, clEnqueueSVMFree, Command<freeVirtualInOrder>::enqueue);
  WEFT_SERVE(table, clEnqueueSVMMemcpy, Command<copyBytes<CL_COMMAND_SVM_MEMCPY>>::enqueue);
  WEFT_SERVE(table, clEnqueueSVMMemFill, Command<fillBytes<CL_COMMAND_SVM_MEMFILL>>::enqueue);
  WEFT_SERVE(table, clEnqueueSVMMap, Command<mapVirtual>::enqueue);
  WEFT_SERVE(table, clEnqueueSVMUnmap, Command<unmapVirtual>::enqueue);
  WEFT_SERVE(table, clEnqueueSVMMigrateMem, Command<migrateVirtual>::enqueue);

  WEFT_SERVE_EXTENSION(table, clHostMemAllocINTEL, allocateOnHost);
  WEFT_SERVE_EXTENSION(table, clDeviceMemAllocINTEL, allocateUnified<CL_MEM_TYPE_DEVICE_INTEL>);
  WEFT_SERVE_EXTENSION(table, clSharedMemAllocINTEL, allocateUnified<CL_MEM_TYPE_SHARED_INTEL>);
  WEFT_SERVE_EXTENSION(table, clMemFreeINTEL, freeUnified);
  WEFT_SERVE_EXTENSION(table, clMemBlockingFreeINTEL, freeUnifiedWhenUnused);
  WEFT_SERVE_EXTENSION(table, clGetMemAllocInfoINTEL, getAllocationInfo);
  WEFT_SERVE_EXTENSION(table, clEnqueueMemcpyINTEL, Command<copyBytes<CL_COMMAND_MEMCPY_INTEL>>::enqueue);
  WEFT_SERVE_EXTENSION(table, clEnqueueMemFillINTEL, Command<fillBytes<CL_COMMAND_MEMFILL_INTEL>>::enqueue);
  WEFT_SERVE_EXTENSION(table, clEnqueueMemsetINTEL, Command<setUnified>::enqueue);
  WEFT_SERVE_EXTENSION(table, clEnqueueMigrateMemINTEL, Command<migrateUnified>::enqueue);
  WEFT_SERVE_EXTENSION(table, clEnqueueMemAdviseINTEL, Command<adviseUnified>::enqueue);
}

} // namespace weft::opencl
