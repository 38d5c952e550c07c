#include "Driver.h"

#include <CL/cl_ext.h>

#include <atomic>
#include <thread>

namespace {

class Commands : public Driver {
protected:
  cl_int launch(cl_kernel kernel, size_t global, const size_t *local = nullptr, const size_t *offset = nullptr) {
    return clEnqueueNDRangeKernel(queue, kernel, 1, offset, &global, local, 0, nullptr, nullptr);
  }

  /// Appends a digit to `digits`, after `gate` if there is one.
  void append(cl_uint digit, cl_event gate = nullptr, cl_event *event = nullptr) {
    const size_t one = 1;
    EXPECT_OK(set(appender, 0, digits));
    EXPECT_OK(set(appender, 1, digit));
    EXPECT_OK(clEnqueueNDRangeKernel(queue, appender, 1, nullptr, &one, nullptr, gate ? 1 : 0, gate ? &gate : nullptr,
                                     event));
  }

  static cl_int statusOf(cl_event event) {
    return query<cl_int>(clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS);
  }

  cl_kernel appender = makeKernel("append");
  cl_mem digits = makeBuffer({0});
  cl_event gate = make(clReleaseEvent, clCreateUserEvent, context);
};

TEST_F(Commands, BuffersAreWrittenCopiedAndRead) {
  cl_mem buffer = makeBuffer({1, 2, 3, 4, 5});
  const cl_uint nine = 9;
  EXPECT_OK(clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 4, 4, &nine, 0, nullptr, nullptr));
  EXPECT_OK(clEnqueueCopyBuffer(queue, buffer, buffer, 0, 8, 8, 0, nullptr, nullptr));
  EXPECT_EQ(read(buffer), (Words{1, 9, 1, 9, 5}));

  const Words large(3 << 20, 7);
  EXPECT_EQ(read(makeBuffer(large)), large);

  cl_uint word = 0;
  EXPECT_EQ(clEnqueueCopyBuffer(queue, buffer, buffer, 0, 4, 8, 0, nullptr, nullptr), CL_MEM_COPY_OVERLAP);
  EXPECT_EQ(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 18, 4, &word, 0, nullptr, nullptr), CL_INVALID_VALUE);
  EXPECT_EQ(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 4, nullptr, 0, nullptr, nullptr), CL_INVALID_VALUE);
  EXPECT_EQ(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 4, &word, 1, nullptr, nullptr), CL_INVALID_EVENT_WAIT_LIST);
  EXPECT_EQ(
      clEnqueueReadBuffer(queue, makeBuffer({0}, CL_MEM_HOST_NO_ACCESS), CL_TRUE, 0, 4, &word, 0, nullptr, nullptr),
      CL_INVALID_OPERATION);
  EXPECT_EQ(clEnqueueReadBuffer(makeQueue(makeContext()), buffer, CL_TRUE, 0, 4, &word, 0, nullptr, nullptr),
            CL_INVALID_CONTEXT);
}

TEST_F(Commands, AKernelWorksOnHostMemoryInPlace) {
  Words host{0, 1, 2, 3, 4, 5};
  cl_kernel reverse = makeKernel("reverse");
  const size_t local = 4;
  EXPECT_OK(set(reverse, 0, make(clReleaseMemObject, clCreateBuffer, context, CL_MEM_USE_HOST_PTR, 24, host.data())));
  EXPECT_OK(clSetKernelArg(reverse, 1, 16, nullptr));
  EXPECT_OK(launch(make(clReleaseKernel, clCloneKernel, reverse), 6, &local));
  EXPECT_OK(clFinish(queue));
  EXPECT_EQ(host, (Words{3, 2, 1, 0, 5, 4}));
}

TEST_F(Commands, LaunchesAreChecked) {
  const size_t zero = 0, one = 1, huge = SIZE_MAX;
  EXPECT_EQ(launch(appender, 1), CL_INVALID_KERNEL_ARGS);
  append(1);
  EXPECT_EQ(clEnqueueNDRangeKernel(queue, appender, 4, nullptr, &one, nullptr, 0, nullptr, nullptr),
            CL_INVALID_WORK_DIMENSION);
  EXPECT_EQ(launch(appender, 1, &zero), CL_INVALID_WORK_GROUP_SIZE);
  EXPECT_EQ(launch(appender, 1, &huge), CL_INVALID_WORK_ITEM_SIZE);
  EXPECT_EQ(launch(appender, 1, nullptr, &huge), CL_INVALID_GLOBAL_OFFSET);
  EXPECT_EQ(launch(appender, huge), CL_INVALID_GLOBAL_WORK_SIZE);
  EXPECT_OK(launch(appender, 0));
  EXPECT_EQ(read(digits), Words{1});
}

TEST_F(Commands, AUserEventHoldsTheQueueAndNeedsNoFlush) {
  cl_event last = nullptr;
  append(1);
  append(2, gate);
  append(3, nullptr, &last);
  EXPECT_EQ(statusOf(gate), CL_SUBMITTED);
  EXPECT_EQ(statusOf(last), CL_QUEUED);

  EXPECT_OK(clSetUserEventStatus(gate, CL_COMPLETE));
  EXPECT_EQ(clSetUserEventStatus(gate, CL_COMPLETE), CL_INVALID_OPERATION);
  while (statusOf(last) > CL_COMPLETE) std::this_thread::yield();
  EXPECT_EQ(read(digits), Words{123});
  EXPECT_OK(clReleaseEvent(last));
}

TEST_F(Commands, AFailedEventCancelsOnlyWhatWaitsForIt) {
  cl_event cancelled = nullptr;
  append(1, gate, &cancelled);
  append(2);
  EXPECT_OK(clSetUserEventStatus(gate, -99));
  EXPECT_EQ(clWaitForEvents(1, &cancelled), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  EXPECT_EQ(statusOf(gate), -99);
  EXPECT_LT(statusOf(cancelled), 0);
  EXPECT_OK(clFinish(queue));
  EXPECT_EQ(read(digits), Words{2});
  EXPECT_OK(clReleaseEvent(cancelled));
}

TEST_F(Commands, PendingCommandsOutliveTheirQueueAndBuffers) {
  cl_command_queue doomed = clCreateCommandQueueWithProperties(context, device, nullptr, nullptr);
  cl_uint five = 5;
  cl_mem source = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 4, &five, nullptr);
  cl_event marker = nullptr;
  EXPECT_OK(clEnqueueCopyBuffer(doomed, source, digits, 0, 0, 4, 1, &gate, nullptr));
  EXPECT_OK(clEnqueueMarkerWithWaitList(doomed, 0, nullptr, &marker));
  EXPECT_OK(clEnqueueBarrierWithWaitList(queue, 1, &marker, nullptr));
  EXPECT_OK(clReleaseEvent(marker));
  EXPECT_OK(clReleaseMemObject(source));
  EXPECT_OK(clReleaseCommandQueue(doomed));
  EXPECT_OK(clSetUserEventStatus(gate, CL_COMPLETE));
  EXPECT_EQ(read(digits), Words{5});
}

TEST_F(Commands, OutOfOrderOnlyEventsAndBarriersHoldCommandsBack) {
  const std::array<cl_queue_properties, 3> properties{CL_QUEUE_PROPERTIES, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE};
  queue = make(clReleaseCommandQueue, clCreateCommandQueueWithProperties, context, device, properties.data());
  cl_event marker = nullptr, free = nullptr, held = nullptr;
  append(1, gate);
  EXPECT_OK(clEnqueueMarkerWithWaitList(queue, 0, nullptr, &marker));
  append(2, nullptr, &free);
  EXPECT_OK(clWaitForEvents(1, &free));
  EXPECT_OK(clEnqueueBarrierWithWaitList(queue, 0, nullptr, nullptr));
  append(3, nullptr, &held);
  EXPECT_EQ(statusOf(marker), CL_QUEUED);
  EXPECT_EQ(statusOf(held), CL_QUEUED);
  EXPECT_OK(clSetUserEventStatus(gate, CL_COMPLETE));
  EXPECT_OK(clFinish(queue));
  EXPECT_EQ(statusOf(marker), CL_COMPLETE);
  EXPECT_EQ(read(digits), Words{213});
  for (cl_event event : {marker, free, held}) EXPECT_OK(clReleaseEvent(event));
}

TEST_F(Commands, CallbacksComeOnceForEachStatusAndMayCallTheDriver) {
  struct Record {
    cl_command_queue queue;
    std::array<std::atomic<int>, 3> calls;
    std::atomic<int> total;
  } record{queue};
  const auto callback = [](cl_event event, cl_int status, void *data) {
    auto &record = *static_cast<Record *>(data);
    EXPECT_LE(statusOf(event), status);
    EXPECT_OK(clEnqueueMarkerWithWaitList(record.queue, 1, &event, nullptr));
    ++record.calls.at(status);
    ++record.total;
  };
  cl_event event = nullptr;
  append(1, gate, &event);
  for (const cl_int status : {CL_SUBMITTED, CL_RUNNING, CL_COMPLETE})
    EXPECT_OK(clSetEventCallback(event, status, callback, &record));
  EXPECT_EQ(clSetEventCallback(event, CL_QUEUED, callback, &record), CL_INVALID_VALUE);
  EXPECT_OK(clReleaseEvent(event));
  EXPECT_EQ(record.total, 0);
  EXPECT_OK(clSetUserEventStatus(gate, CL_COMPLETE));
  while (record.total < 3) std::this_thread::yield();
  for (const auto &count : record.calls) EXPECT_EQ(count, 1);
  EXPECT_OK(clSetEventCallback(gate, CL_COMPLETE, callback, &record));
  EXPECT_EQ(record.total, 4);
}

TEST_F(Commands, ACallbackHearsOfAFailure) {
  cl_int heard = 0;
  EXPECT_OK(clSetEventCallback(
      gate, CL_COMPLETE, [](cl_event, cl_int status, void *out) { *static_cast<cl_int *>(out) = status; }, &heard));
  EXPECT_OK(clSetUserEventStatus(gate, -7));
  EXPECT_EQ(heard, -7);
}

TEST_F(Commands, ANativeKernelGetsACopyOfItsArgumentsWithAddressesForBuffers) {
  struct Arguments {
    cl_uint value;
    void *buffer;
  } arguments{6, digits};
  const auto store = [](void *block) {
    const auto &[value, buffer] = *static_cast<Arguments *>(block);
    *static_cast<cl_uint *>(buffer) = value;
  };
  const void *place = static_cast<const void *>(&arguments.buffer);
  EXPECT_OK(clEnqueueNativeKernel(queue, store, &arguments, sizeof arguments, 1, &digits, &place, 1, &gate, nullptr));
  arguments.value = 0;
  EXPECT_OK(clSetUserEventStatus(gate, CL_COMPLETE));
  EXPECT_EQ(read(digits), Words{6});
  EXPECT_EQ(clEnqueueNativeKernel(queue, store, &arguments, 4, 1, &digits, &place, 0, nullptr, nullptr),
            CL_INVALID_VALUE);
}

TEST_F(Commands, SizeQueriesAgreeWithTheKernel) {
  cl_kernel shape = makeKernel("shape");
  cl_mem out = makeBuffer({0, 0, 0});
  const size_t global = 100;
  size_t local = 0;
  EXPECT_OK(set(shape, 0, out));
  const auto suggest = reinterpret_cast<clGetKernelSuggestedLocalWorkSizeKHR_fn>(
      clGetExtensionFunctionAddressForPlatform(platform, "clGetKernelSuggestedLocalWorkSizeKHR"));
  EXPECT_OK(suggest(queue, shape, 1, nullptr, &global, &local));
  const auto ask = [&](cl_kernel_sub_group_info name, size_t input) {
    return static_cast<cl_uint>(query<size_t>(clGetKernelSubGroupInfo, shape, device, name, sizeof input, &input));
  };
  const cl_uint size = ask(CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, local);
  EXPECT_OK(launch(shape, global));
  EXPECT_EQ(read(out), (Words{cl_uint(local), size, ask(CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, local)}));
  EXPECT_EQ(ask(CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT, 3), 3 * size);
  EXPECT_EQ(ask(CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT, 1 << 20), 0U);
}

TEST_F(Commands, ASubDeviceRunsCommands) {
  using Partition = std::array<cl_device_partition_property, 4>;
  const auto units = query<cl_uint>(clGetDeviceInfo, device, CL_DEVICE_MAX_COMPUTE_UNITS);
  const Partition equally{CL_DEVICE_PARTITION_EQUALLY, 1}, one{CL_DEVICE_PARTITION_BY_COUNTS, 1},
      tooMany{CL_DEVICE_PARTITION_BY_COUNTS, units + 1};
  cl_uint count = 0;
  if (units > 1) {
    EXPECT_OK(clCreateSubDevices(device, equally.data(), 0, nullptr, &count));
    EXPECT_EQ(count, units);
  }
  EXPECT_EQ(clCreateSubDevices(device, tooMany.data(), 0, nullptr, &count), CL_INVALID_DEVICE_PARTITION_COUNT);

  cl_device_id root = device;
  EXPECT_OK(clCreateSubDevices(root, one.data(), 1, &device, nullptr));
  EXPECT_EQ(failureOf(clCreateCommandQueueWithProperties, context, device, nullptr), CL_INVALID_DEVICE);
  queue = makeQueue(context = makeContext());
  EXPECT_OK(clReleaseDevice(device));
  EXPECT_EQ(query<cl_device_id>(clGetDeviceInfo, device, CL_DEVICE_PARENT_DEVICE), root);
  EXPECT_EQ(query<cl_uint>(clGetDeviceInfo, device, CL_DEVICE_MAX_COMPUTE_UNITS), 1U);
  EXPECT_EQ(query<Partition>(clGetDeviceInfo, device, CL_DEVICE_PARTITION_TYPE), one);
  EXPECT_EQ(clCreateSubDevices(device, equally.data(), 0, nullptr, &count), CL_DEVICE_PARTITION_FAILED);
  const Partition tooLarge{CL_DEVICE_PARTITION_EQUALLY, 2};
  EXPECT_EQ(clCreateSubDevices(device, tooLarge.data(), 0, nullptr, &count), CL_INVALID_DEVICE_PARTITION_COUNT);
  appender = makeKernel("append");
  digits = makeBuffer({4});
  append(2);
  EXPECT_EQ(read(digits), Words{42});
}

TEST_F(Commands, ProfilingTimesAreInOrder) {
  // The first launch is handed over, and the second runs at once.
  cl_ulong previous = 0, now = 0;
  EXPECT_OK(clGetDeviceAndHostTimer(device, &previous, &now));
  for (int count = 0; count < 2; ++count) {
    cl_event event = nullptr;
    append(1, nullptr, &event);
    EXPECT_OK(clWaitForEvents(1, &event));
    for (cl_profiling_info name = CL_PROFILING_COMMAND_QUEUED; name <= CL_PROFILING_COMMAND_COMPLETE; ++name) {
      const auto time = query<cl_ulong>(clGetEventProfilingInfo, event, name);
      EXPECT_GE(time, previous);
      previous = time;
    }
    EXPECT_OK(clReleaseEvent(event));
  }
  EXPECT_OK(clGetHostTimer(device, &now));
  EXPECT_GE(now, previous);
  EXPECT_EQ(clGetEventProfilingInfo(gate, CL_PROFILING_COMMAND_END, 0, nullptr, nullptr),
            CL_PROFILING_INFO_NOT_AVAILABLE);
}

} // namespace
