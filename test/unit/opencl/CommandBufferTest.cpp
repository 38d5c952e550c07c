#include "Driver.h"

#include <CL/cl_ext.h>

namespace {

/// The functions are called by name, with their types taken from the arguments, since Debian's headers declare an
/// earlier revision of them.
class CommandBuffers : public Driver {
protected:
  ~CommandBuffers() override {
    for (cl_command_buffer_khr buffer : buffers) EXPECT_OK(call("clReleaseCommandBufferKHR", buffer));
  }

  template <class Result = cl_int, class... Arguments> Result call(const char *name, Arguments... arguments) {
    void *function = clGetExtensionFunctionAddressForPlatform(platform, name);
    return reinterpret_cast<Result (*)(Arguments...)>(function)(arguments...);
  }

  cl_command_buffer_khr create(cl_properties flags = 0) {
    const std::array<cl_properties, 3> properties{CL_COMMAND_BUFFER_FLAGS_KHR, flags, 0};
    return buffers.emplace_back(
        call<cl_command_buffer_khr>("clCreateCommandBufferKHR", 1U, &queue, properties.data(), nullptr));
  }

  cl_int record(const char *name, cl_command_buffer_khr buffer, auto... arguments) {
    return call(name, buffer, nullptr, nullptr, arguments..., 0U, nullptr, &lastSyncPoint, nullptr);
  }

  cl_int recordLaunch(cl_command_buffer_khr buffer, cl_kernel kernel, size_t items) {
    return record("clCommandNDRangeKernelKHR", buffer, kernel, 1U, nullptr, &items, nullptr);
  }

  cl_int finalize(cl_command_buffer_khr buffer) { return call("clFinalizeCommandBufferKHR", buffer); }

  cl_int replay(cl_command_buffer_khr buffer, cl_event after = nullptr, cl_event *event = nullptr) {
    return call("clEnqueueCommandBufferKHR", 0U, nullptr, buffer, after ? 1U : 0U, after ? &after : nullptr, event);
  }

  cl_uint stateOf(cl_command_buffer_khr buffer) {
    cl_uint state = 0;
    EXPECT_OK(call("clGetCommandBufferInfoKHR", buffer, CL_COMMAND_BUFFER_STATE_KHR, sizeof state, &state, nullptr));
    return state;
  }

  /// out += rounds * in
  cl_kernel accumulating(cl_mem out, cl_mem in, cl_int rounds) {
    cl_kernel kernel = makeKernel("accumulate");
    EXPECT_OK(set(kernel, 0, out));
    EXPECT_OK(set(kernel, 1, in));
    EXPECT_OK(set(kernel, 2, rounds));
    return kernel;
  }

  cl_sync_point_khr lastSyncPoint = 0;

private:
  std::vector<cl_command_buffer_khr> buffers;
};

constexpr size_t zero = 0, word = sizeof(cl_uint);

TEST_F(CommandBuffers, ReplayInOrderWithTheArgumentsOfTheRecording) {
  cl_mem step = makeBuffer({0, 0}), total = makeBuffer({1, 2}), copy = makeBuffer({0, 0});
  cl_kernel kernel = accumulating(total, step, 2);
  cl_command_buffer_khr buffer = create();
  cl_uint pattern = 5;
  EXPECT_OK(record("clCommandFillBufferKHR", buffer, step, &pattern, word, zero, 2 * word));
  EXPECT_OK(recordLaunch(buffer, kernel, 2));
  EXPECT_OK(set(kernel, 2, 20));
  EXPECT_OK(recordLaunch(buffer, kernel, 1));
  EXPECT_OK(record("clCommandBarrierWithWaitListKHR", buffer));
  EXPECT_OK(record("clCommandCopyBufferKHR", buffer, total, copy, zero, zero, 2 * word));
  EXPECT_OK(finalize(buffer));
  pattern = 0;
  EXPECT_OK(set(kernel, 0, step));
  EXPECT_EQ(read(total), (Words{1, 2}));

  // The first replay runs the fill at once, and the rest after a compile.
  for (cl_uint count = 1; count <= 5; ++count) {
    EXPECT_OK(replay(buffer));
    EXPECT_EQ(read(copy), (Words{1 + 110 * count, 2 + 10 * count}));
  }
}

TEST_F(CommandBuffers, ACommandRunsOnceWhenALaterOneIsLong) {
  cl_mem total = makeBuffer({0}), large = makeBuffer(Words(4 << 20));
  cl_command_buffer_khr buffer = create();
  const cl_uint seven = 7;
  EXPECT_OK(recordLaunch(buffer, accumulating(total, makeBuffer({1}), 1), 1));
  EXPECT_OK(record("clCommandFillBufferKHR", buffer, large, &seven, word, zero, word << 22));
  EXPECT_OK(finalize(buffer));
  for (cl_uint count = 1; count <= 4; ++count) {
    EXPECT_OK(replay(buffer));
    EXPECT_EQ(read(total), Words{count});
  }
  EXPECT_EQ(read(large).back(), 7U);
}

TEST_F(CommandBuffers, TakePointersRectanglesAndImages) {
  const cl_image_format format{CL_R, CL_UNSIGNED_INT32};
  const cl_image_desc shape{.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 2, .image_height = 2};
  cl_mem first = make(clReleaseMemObject, clCreateImage, context, 0, &format, &shape, nullptr);
  cl_mem second = make(clReleaseMemObject, clCreateImage, context, 0, &format, &shape, nullptr);
  cl_mem source = makeBuffer({1, 2, 3, 4}), target = makeBuffer(Words(4));
  const Sizes origin{}, corner{1, 1, 0}, whole{2, 2, 1}, texel{1, 1, 1}, column{word, 2, 1}, right{word, 0, 0};
  const Words color{9, 0, 0, 0};
  Words filled(2), copied(2);

  cl_command_buffer_khr buffer = create();
  EXPECT_OK(record("clCommandCopyBufferToImageKHR", buffer, source, first, zero, origin.data(), whole.data()));
  EXPECT_OK(record("clCommandFillImageKHR", buffer, first, color.data(), corner.data(), texel.data()));
  EXPECT_OK(record("clCommandCopyImageKHR", buffer, first, second, origin.data(), origin.data(), whole.data()));
  EXPECT_OK(record("clCommandCopyImageToBufferKHR", buffer, second, target, origin.data(), whole.data(), zero));
  EXPECT_OK(record("clCommandCopyBufferRectKHR", buffer, source, target, right.data(), origin.data(), column.data(),
                   2 * word, zero, 2 * word, zero));
  EXPECT_OK(record("clCommandSVMMemFillKHR", buffer, filled.data(), color.data(), word, 2 * word));
  EXPECT_OK(record("clCommandSVMMemcpyKHR", buffer, copied.data(), filled.data(), word));
  EXPECT_OK(finalize(buffer));
  EXPECT_OK(replay(buffer));
  EXPECT_EQ(read(target), (Words{2, 2, 4, 9}));
  EXPECT_EQ(copied, (Words{9, 0}));
}

TEST_F(CommandBuffers, ArePendingUntilTheirReplaysAreOver) {
  cl_mem total = makeBuffer({0});
  cl_kernel kernel = accumulating(total, makeBuffer({1}), 1);
  cl_command_buffer_khr once = create(), shared = create(CL_COMMAND_BUFFER_SIMULTANEOUS_USE_KHR);
  cl_event gate = make(clReleaseEvent, clCreateUserEvent, context), last = nullptr;
  for (cl_command_buffer_khr buffer : {once, shared}) {
    EXPECT_OK(recordLaunch(buffer, kernel, 1));
    EXPECT_EQ(stateOf(buffer), cl_uint(CL_COMMAND_BUFFER_STATE_RECORDING_KHR));
    EXPECT_OK(finalize(buffer));
    EXPECT_OK(replay(buffer, gate));
    EXPECT_EQ(stateOf(buffer), cl_uint(CL_COMMAND_BUFFER_STATE_PENDING_KHR));
  }
  EXPECT_EQ(replay(once), CL_INVALID_OPERATION);
  EXPECT_OK(replay(shared, nullptr, &last));
  EXPECT_EQ(query<cl_uint>(clGetEventInfo, last, CL_EVENT_COMMAND_TYPE), cl_uint(CL_COMMAND_COMMAND_BUFFER_KHR));
  EXPECT_OK(clSetUserEventStatus(gate, CL_COMPLETE));
  EXPECT_OK(clWaitForEvents(1, &last));
  EXPECT_OK(clReleaseEvent(last));
  EXPECT_EQ(read(total), Words{3});
  EXPECT_EQ(stateOf(once), cl_uint(CL_COMMAND_BUFFER_STATE_EXECUTABLE_KHR));
}

TEST_F(CommandBuffers, RefuseMisuse) {
  cl_command_buffer_khr buffer = create();
  cl_mem small = makeBuffer({0});
  const char *barrier = "clCommandBarrierWithWaitListKHR";
  const auto waitFor = [&](cl_sync_point_khr point) {
    return call(barrier, buffer, nullptr, nullptr, 1U, &point, nullptr, nullptr);
  };
  EXPECT_EQ(record("clCommandCopyBufferKHR", buffer, small, small, zero, word, word), CL_INVALID_VALUE);
  EXPECT_EQ(recordLaunch(buffer, makeKernel("accumulate"), 1), CL_INVALID_KERNEL_ARGS);
  EXPECT_OK(record(barrier, buffer));
  EXPECT_EQ(waitFor(lastSyncPoint + 1), CL_INVALID_SYNC_POINT_WAIT_LIST_KHR);
  EXPECT_OK(waitFor(lastSyncPoint));
  EXPECT_EQ(call(barrier, buffer, queue, nullptr, 0U, nullptr, nullptr, nullptr), CL_INVALID_COMMAND_QUEUE);
  EXPECT_EQ(replay(buffer), CL_INVALID_OPERATION);

  EXPECT_OK(finalize(buffer));
  EXPECT_EQ(finalize(buffer), CL_INVALID_OPERATION);
  EXPECT_EQ(record(barrier, buffer), CL_INVALID_OPERATION);
  EXPECT_EQ(finalize(nullptr), CL_INVALID_COMMAND_BUFFER_KHR);
  cl_command_queue foreign = makeQueue(makeContext());
  EXPECT_EQ(call("clEnqueueCommandBufferKHR", 1U, &foreign, buffer, 0U, nullptr, nullptr), CL_INVALID_CONTEXT);
}

} // namespace
