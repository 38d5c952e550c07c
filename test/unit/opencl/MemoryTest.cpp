#include "Driver.h"

#include <CL/cl_ext.h>

#include <numeric>

namespace {

using Buffers = Driver;

Words counting(size_t count) {
  Words words(count);
  std::ranges::iota(words, 0);
  return words;
}

TEST_F(Buffers, ASubBufferSharesBytesAndInheritsFlags) {
  Words host = counting(64);
  cl_mem parent =
      make(clReleaseMemObject, clCreateBuffer, context, CL_MEM_USE_HOST_PTR | CL_MEM_READ_ONLY, 256, host.data());
  const cl_buffer_region region{128, 8}, misaligned{4, 8}, beyond{128, 129}, empty{0, 0};
  cl_mem part = make(clReleaseMemObject, clCreateSubBuffer, parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &region);
  EXPECT_EQ(read(part), (Words{32, 33}));
  EXPECT_EQ(query<cl_mem_flags>(clGetMemObjectInfo, part, CL_MEM_FLAGS), CL_MEM_USE_HOST_PTR | CL_MEM_READ_ONLY);
  EXPECT_EQ(query<void *>(clGetMemObjectInfo, part, CL_MEM_HOST_PTR), &host[32]);
  EXPECT_EQ(query<size_t>(clGetMemObjectInfo, part, CL_MEM_OFFSET), 128U);
  EXPECT_EQ(query<cl_mem>(clGetMemObjectInfo, part, CL_MEM_ASSOCIATED_MEMOBJECT), parent);
  EXPECT_EQ(clEnqueueCopyBuffer(queue, parent, part, 132, 0, 8, 0, nullptr, nullptr), CL_MEM_COPY_OVERLAP);

  const auto failure = [](cl_mem whole, cl_mem_flags flags, const cl_buffer_region &wanted) {
    return failureOf(clCreateSubBuffer, whole, flags, CL_BUFFER_CREATE_TYPE_REGION, &wanted);
  };
  EXPECT_EQ(failure(parent, 0, misaligned), CL_MISALIGNED_SUB_BUFFER_OFFSET);
  EXPECT_EQ(failure(parent, 0, beyond), CL_INVALID_VALUE);
  EXPECT_EQ(failure(parent, 0, empty), CL_INVALID_BUFFER_SIZE);
  EXPECT_EQ(failure(parent, CL_MEM_READ_WRITE, region), CL_INVALID_VALUE);
  EXPECT_EQ(failure(part, 0, region), CL_INVALID_MEM_OBJECT);
}

TEST_F(Buffers, RectanglesFollowTheirPitches) {
  cl_mem buffer = makeBuffer(counting(16)); // Two slices of two rows of four words.
  const Sizes zero{}, right{8, 0, 0}, inner{4, 1, 0}, region{8, 1, 2}, half{8, 2, 2};
  Words host(4);
  EXPECT_OK(clEnqueueReadBufferRect(queue, buffer, CL_TRUE, inner.data(), zero.data(), region.data(), 16, 32, 0, 0,
                                    host.data(), 0, nullptr, nullptr));
  EXPECT_EQ(host, (Words{5, 6, 13, 14}));
  EXPECT_OK(clEnqueueWriteBufferRect(queue, buffer, CL_TRUE, zero.data(), zero.data(), region.data(), 16, 32, 0, 0,
                                     host.data(), 0, nullptr, nullptr));

  const auto copy = [&](const Sizes &to, size_t rowPitch = 16) {
    return clEnqueueCopyBufferRect(queue, buffer, buffer, zero.data(), to.data(), half.data(), rowPitch, 32, rowPitch,
                                   32, 0, nullptr, nullptr);
  };
  EXPECT_OK(copy(right)); // The two halves are interleaved, but apart.
  EXPECT_EQ(read(buffer), (Words{5, 6, 5, 6, 4, 5, 4, 5, 13, 14, 13, 14, 12, 13, 12, 13}));
  EXPECT_EQ(copy({4, 0, 0}), CL_MEM_COPY_OVERLAP);
  EXPECT_EQ(copy({12, 0, 0}), CL_INVALID_VALUE);
  EXPECT_EQ(copy({0, SIZE_MAX / 16 + 1, 0}), CL_INVALID_VALUE);
  EXPECT_EQ(copy(right, 4), CL_INVALID_VALUE);
}

TEST_F(Buffers, FillsAndCopiesOfEverySizeTouchOnlyTheirRegion) {
  for (const size_t patternWords : {1, 4, 32}) {
    for (const size_t count : {32, 100'000, 1'000'000}) {
      const Words pattern = counting(patternWords + 1);
      Words expected(count + 64, 7);
      cl_mem filled = makeBuffer(expected), copied = makeBuffer(expected);
      for (size_t index = 0; index < count; ++index) expected[32 + index] = pattern[1 + index % patternWords];
      EXPECT_OK(clEnqueueFillBuffer(queue, filled, &pattern[1], 4 * patternWords, 128, 4 * count, 0, nullptr, nullptr));
      EXPECT_OK(clEnqueueCopyBuffer(queue, filled, copied, 128, 128, 4 * count, 0, nullptr, nullptr));
      EXPECT_TRUE(read(filled) == expected && read(copied) == expected) << patternWords << ' ' << count;
    }
  }
  const Words pattern(3);
  EXPECT_EQ(clEnqueueFillBuffer(queue, makeBuffer(pattern), pattern.data(), 12, 0, 12, 0, nullptr, nullptr),
            CL_INVALID_VALUE);
  EXPECT_EQ(clEnqueueFillBuffer(queue, makeBuffer(pattern), pattern.data(), 4, 2, 4, 0, nullptr, nullptr),
            CL_INVALID_VALUE);
}

TEST_F(Buffers, TransfersLargerThanTheCachesMayStartAndEndAnywhere) {
  const size_t count = (17 << 20) + 3;
  Words expected = counting(count + 8);
  cl_mem source = makeBuffer(expected), target = makeBuffer(expected);
  EXPECT_OK(clEnqueueCopyBuffer(queue, source, target, 4, 12, 4 * count, 0, nullptr, nullptr));
  std::copy_backward(&expected[1], &expected[1 + count], &expected[3 + count]);
  EXPECT_TRUE(read(target) == expected);

  const cl_uint zero = 0;
  EXPECT_OK(clEnqueueFillBuffer(queue, target, &zero, 4, 4, 4 * count, 0, nullptr, nullptr));
  std::fill_n(&expected[1], count, zero);
  EXPECT_TRUE(read(target) == expected);
}

TEST_F(Buffers, AMapIsTheBuffersOwnBytes) {
  Words host(4);
  cl_mem buffer =
      make(clReleaseMemObject, clCreateBuffer, context, CL_MEM_USE_HOST_PTR | CL_MEM_HOST_READ_ONLY, 16, host.data());
  EXPECT_EQ(clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ, 4, 8, 0, nullptr, nullptr, nullptr), &host[1]);
  EXPECT_EQ(query<cl_uint>(clGetMemObjectInfo, buffer, CL_MEM_MAP_COUNT), 1U);
  EXPECT_OK(clEnqueueUnmapMemObject(queue, buffer, &host[1], 0, nullptr, nullptr));
  EXPECT_EQ(clEnqueueUnmapMemObject(queue, buffer, &host[1], 0, nullptr, nullptr), CL_INVALID_VALUE);
  EXPECT_EQ(failureOf(clEnqueueMapBuffer, queue, buffer, CL_TRUE, CL_MAP_WRITE, 0, 4, 0, nullptr, nullptr),
            CL_INVALID_OPERATION);
  EXPECT_EQ(failureOf(clEnqueueMapBuffer, queue, buffer, CL_TRUE, CL_MAP_READ, 16, 4, 0, nullptr, nullptr),
            CL_INVALID_VALUE);
  EXPECT_OK(clEnqueueMigrateMemObjects(queue, 1, &buffer, CL_MIGRATE_MEM_OBJECT_HOST, 0, nullptr, nullptr));
}

TEST_F(Buffers, DestructorCallbacksWaitForCommandsAndComeNewestFirst) {
  std::string calls;
  cl_context doomed = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  EXPECT_OK(clSetContextDestructorCallback(
      doomed, [](cl_context, void *log) { *static_cast<std::string *>(log) += 'c'; }, &calls));
  EXPECT_OK(clReleaseContext(doomed));

  cl_mem buffer = clCreateBuffer(context, 0, 4, nullptr, nullptr);
  EXPECT_OK(clSetMemObjectDestructorCallback(
      buffer, [](cl_mem, void *log) { *static_cast<std::string *>(log) += '1'; }, &calls));
  EXPECT_OK(clSetMemObjectDestructorCallback(
      buffer, [](cl_mem, void *log) { *static_cast<std::string *>(log) += '2'; }, &calls));
  cl_event gate = make(clReleaseEvent, clCreateUserEvent, context);
  EXPECT_OK(clEnqueueFillBuffer(queue, buffer, "", 1, 0, 4, 1, &gate, nullptr));
  EXPECT_OK(clReleaseMemObject(buffer));
  EXPECT_EQ(calls, "c");
  EXPECT_OK(clSetUserEventStatus(gate, CL_COMPLETE));
  EXPECT_OK(clFinish(queue));
  EXPECT_EQ(calls, "c21");
}

TEST_F(Buffers, DestructorCallbacksWaitForLaunchesButNotForKernels) {
  int calls = 0;
  const auto count = [](cl_mem, void *counter) { ++*static_cast<int *>(counter); };
  cl_mem whole = clCreateBuffer(context, 0, 256, nullptr, nullptr);
  const cl_buffer_region region{128, 4};
  cl_mem part = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, nullptr);
  cl_kernel kernel = makeKernel("append");
  EXPECT_OK(set(kernel, 0, part));
  EXPECT_OK(set(kernel, 1, 7));
  make(clReleaseKernel, clCloneKernel, kernel);

  cl_event gate = make(clReleaseEvent, clCreateUserEvent, context);
  const size_t items = 1;
  EXPECT_OK(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &items, nullptr, 1, &gate, nullptr));
  for (cl_mem buffer : {whole, part}) {
    EXPECT_OK(clSetMemObjectDestructorCallback(buffer, count, &calls));
    EXPECT_OK(clReleaseMemObject(buffer));
  }
  EXPECT_EQ(calls, 0);
  EXPECT_OK(clSetUserEventStatus(gate, CL_COMPLETE));
  EXPECT_OK(clFinish(queue));
  EXPECT_EQ(calls, 2);
}

class Pointers : public Driver {
protected:
  /// Launches a kernel with two pointers and a number of rounds.
  void run(cl_kernel kernel, const void *first, const void *second, cl_int rounds, size_t items) {
    EXPECT_OK(clSetKernelArgSVMPointer(kernel, 0, first));
    EXPECT_OK(clSetKernelArgSVMPointer(kernel, 1, second));
    EXPECT_OK(set(kernel, 2, rounds));
    EXPECT_OK(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &items, nullptr, 0, nullptr, nullptr));
    EXPECT_OK(clFinish(queue));
  }

  cl_uint *allocate(size_t count) {
    return static_cast<cl_uint *>(clSVMAlloc(context, CL_MEM_SVM_FINE_GRAIN_BUFFER, 4 * count, 0));
  }
};

#define EXTENSION(name) reinterpret_cast<name##_fn>(clGetExtensionFunctionAddressForPlatform(platform, #name))

TEST_F(Pointers, KernelsAndCommandsTakeSharedAndSystemMemory) {
  cl_uint *shared = allocate(4);
  Words system{1, 2, 3, 4};
  const cl_uint ten = 10;
  EXPECT_OK(clEnqueueSVMMemFill(queue, shared, &ten, 4, 16, 0, nullptr, nullptr));
  run(makeKernel("accumulate"), shared + 1, system.data(), 2, 3);
  EXPECT_OK(clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_READ, shared, 16, 0, nullptr, nullptr));
  EXPECT_OK(clEnqueueSVMUnmap(queue, shared, 0, nullptr, nullptr));
  EXPECT_OK(clEnqueueSVMMemcpy(queue, CL_TRUE, system.data(), shared, 16, 0, nullptr, nullptr));
  EXPECT_EQ(system, (Words{10, 12, 14, 16}));

  EXPECT_EQ(clEnqueueSVMMemcpy(queue, CL_TRUE, shared, shared + 1, 8, 0, nullptr, nullptr), CL_MEM_COPY_OVERLAP);
  EXPECT_EQ(clEnqueueSVMMemFill(queue, shared, &ten, 4, 20, 0, nullptr, nullptr), CL_INVALID_VALUE);
  EXPECT_EQ(clSVMAlloc(context, CL_MEM_SVM_ATOMICS, 4, 0), nullptr);
  EXPECT_EQ(clSVMAlloc(context, 0, 4, 3), nullptr);

  cl_mem buffer = make(clReleaseMemObject, clCreateBuffer, context, CL_MEM_USE_HOST_PTR, 16, shared);
  EXPECT_TRUE(query<cl_bool>(clGetMemObjectInfo, buffer, CL_MEM_USES_SVM_POINTER));
  void *pointer = shared;
  EXPECT_OK(clEnqueueSVMFree(queue, 1, &pointer, nullptr, nullptr, 0, nullptr, nullptr));
  EXPECT_OK(clFinish(queue));
  EXPECT_FALSE(query<cl_bool>(clGetMemObjectInfo, buffer, CL_MEM_USES_SVM_POINTER));
}

TEST_F(Pointers, AliasesAreHonouredInEveryWayThatTheyCanArise) {
  Words system{1};
  cl_uint *shared = allocate(1), *table = allocate(2);
  for (cl_uint *word : {system.data(), shared}) {
    *word = 1;
    run(makeKernel("accumulate"), word, word, 10, 1);
    EXPECT_EQ(*word, 1024U);
  }
  *shared = 1;
  *reinterpret_cast<cl_uint **>(table) = shared;
  run(makeKernel("accumulateIndirectly"), shared, table, 10, 1);
  EXPECT_EQ(*shared, 1024U);
}

TEST_F(Pointers, UnifiedAllocationsAreFoundFromWithin) {
  const auto info = EXTENSION(clGetMemAllocInfoINTEL);
  const auto allocateOnDevice = EXTENSION(clDeviceMemAllocINTEL);
  auto *bytes = static_cast<char *>(allocateOnDevice(context, device, nullptr, 100, 4096, nullptr));
  EXPECT_EQ(reinterpret_cast<uintptr_t>(bytes) % 4096, 0U);
  EXPECT_EQ(query<cl_uint>(info, context, bytes + 99, CL_MEM_ALLOC_TYPE_INTEL), CL_MEM_TYPE_DEVICE_INTEL);
  EXPECT_EQ(query<void *>(info, context, bytes + 99, CL_MEM_ALLOC_BASE_PTR_INTEL), bytes);
  EXPECT_EQ(query<size_t>(info, context, bytes, CL_MEM_ALLOC_SIZE_INTEL), 100U);
  EXPECT_EQ(query<cl_device_id>(info, context, bytes, CL_MEM_ALLOC_DEVICE_INTEL), device);
  EXPECT_EQ(query<cl_uint>(info, context, bytes + 100, CL_MEM_ALLOC_TYPE_INTEL), CL_MEM_TYPE_UNKNOWN_INTEL);

  const std::array<cl_mem_properties_intel, 3> placed{CL_MEM_ALLOC_FLAGS_INTEL,
                                                      CL_MEM_ALLOC_INITIAL_PLACEMENT_HOST_INTEL};
  EXPECT_EQ(failureOf(allocateOnDevice, context, device, placed.data(), 4, 0), CL_INVALID_PROPERTY);
  EXPECT_EQ(failureOf(allocateOnDevice, context, nullptr, nullptr, 4, 0), CL_INVALID_DEVICE);
  EXPECT_EQ(failureOf(EXTENSION(clHostMemAllocINTEL), context, nullptr, 0, 0), CL_INVALID_BUFFER_SIZE);
  EXPECT_EQ(EXTENSION(clMemFreeINTEL)(context, bytes + 1), CL_INVALID_VALUE);
  EXPECT_OK(EXTENSION(clMemFreeINTEL)(context, bytes));
}

TEST_F(Pointers, ABlockingFreeWaitsForCommands) {
  Words result(1 << 20);
  const size_t bytes = 4 * result.size();
  void *shared = EXTENSION(clSharedMemAllocINTEL)(context, nullptr, nullptr, bytes, 0, nullptr);
  EXPECT_OK(EXTENSION(clEnqueueMemsetINTEL)(queue, shared, 3, bytes, 0, nullptr, nullptr));
  EXPECT_OK(EXTENSION(clEnqueueMemcpyINTEL)(queue, CL_FALSE, result.data(), shared, bytes, 0, nullptr, nullptr));
  EXPECT_OK(EXTENSION(clMemBlockingFreeINTEL)(context, shared));
  EXPECT_TRUE(result == Words(result.size(), 0x03030303));
}

} // namespace
