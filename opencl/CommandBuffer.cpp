// cl_khr_command_buffer, revision 0.9.7.
//
// A command buffer has a queue of its own that records what it is given. So each `clCommand*` is its `clEnqueue*` on
// that queue, with the same checks. Commands run in the order of their recording, which obeys all sync points.

#include "opencl/Answer.h"
#include "opencl/NewerHeaders.h"
#include "opencl/Queue.h"

#include <utility>

namespace weft::opencl {
namespace {

struct CommandBuffer : Object<CommandBuffer, cl_command_buffer_khr, CL_INVALID_COMMAND_BUFFER_KHR> {
  CommandBuffer(Queue &queue, std::vector<cl_properties> properties, bool allowsSimultaneousUse)
      : queue(queue.share()), properties(std::move(properties)), allowsSimultaneousUse(allowsSimultaneousUse),
        recorder(*queue.context, *queue.device, 0, {}) {
    recorder.recording = std::make_shared<runtime::Recording>();
  }

  cl_command_buffer_state_khr state() {
    if (!isFinalized) return CL_COMMAND_BUFFER_STATE_RECORDING_KHR;
    std::erase_if(replays, [](const auto &replay) { return replay->isOver(); });
    return replays.empty() ? CL_COMMAND_BUFFER_STATE_EXECUTABLE_KHR : CL_COMMAND_BUFFER_STATE_PENDING_KHR;
  }

  const Reference<Queue> queue;
  const std::vector<cl_properties> properties;
  const bool allowsSimultaneousUse;

  runtime::Mutex mutex; ///< Guards all that follows.
  Queue recorder;
  bool isFinalized = false;
  cl_sync_point_khr commandCount = 0; ///< The commands' sync points count from 1.
  runtime::EventList replays;         ///< Those that may not be over.
};

cl_command_buffer_khr create(cl_uint queueCount, const cl_command_queue *queues, const cl_properties *list) {
  require(queues && queueCount == 1, CL_INVALID_VALUE, "a command buffer has one queue");
  Queue &queue = Queue::from(*queues);
  bool allowsSimultaneousUse = false;
  auto properties = readProperties(list, CL_INVALID_VALUE, [&](cl_properties name, cl_properties flags) {
    require(name == CL_COMMAND_BUFFER_FLAGS_KHR && !(flags & ~cl_properties(CL_COMMAND_BUFFER_SIMULTANEOUS_USE_KHR)),
            CL_INVALID_VALUE, "a command buffer's property or flag is unknown");
    allowsSimultaneousUse = flags != 0;
  });
  return (new CommandBuffer(queue, std::move(properties), allowsSimultaneousUse))->handle();
}

void finalize(cl_command_buffer_khr handle) {
  CommandBuffer &buffer = CommandBuffer::from(handle);
  const std::lock_guard lock(buffer.mutex);
  require(!std::exchange(buffer.isFinalized, true), CL_INVALID_OPERATION, "the command buffer is finalized already");
}

void enqueue(cl_uint queueCount, cl_command_queue *queues, cl_command_buffer_khr handle, cl_uint waitCount,
             const cl_event *waitList, cl_event *event) {
  CommandBuffer &buffer = CommandBuffer::from(handle);
  require(queueCount == (queues ? 1 : 0), CL_INVALID_VALUE, "a command buffer runs on one queue");
  const Submission submission(queues ? *queues : buffer.queue->handle(), waitCount, waitList, event);
  requireSameContext(submission.queue, *buffer.queue);
  require(submission.queue.device == buffer.queue->device, CL_INVALID_DEVICE, "it was recorded for another device");

  const std::lock_guard lock(buffer.mutex);
  require(buffer.isFinalized, CL_INVALID_OPERATION, "the command buffer is not finalized");
  require(buffer.state() != CL_COMMAND_BUFFER_STATE_PENDING_KHR || buffer.allowsSimultaneousUse, CL_INVALID_OPERATION,
          "the command buffer is pending, and was not made for simultaneous use");
  if (auto progress = submission.replay(buffer.recorder.recording)) buffer.replays.push_back(std::move(progress));
}

void getInfo(cl_command_buffer_khr handle, cl_command_buffer_info_khr query, size_t capacity, void *place,
             size_t *size) {
  CommandBuffer &buffer = CommandBuffer::from(handle);
  const Answer answer{capacity, place, size};
  const std::lock_guard lock(buffer.mutex);
  switch (query) {
  case CL_COMMAND_BUFFER_NUM_QUEUES_KHR: return answer.value<cl_uint>(1);
  case CL_COMMAND_BUFFER_QUEUES_KHR: return answer.value<cl_command_queue>(buffer.queue->handle());
  case CL_COMMAND_BUFFER_REFERENCE_COUNT_KHR: return answer.value<cl_uint>(buffer.referenceCount());
  case CL_COMMAND_BUFFER_STATE_KHR: return answer.value<cl_command_buffer_state_khr>(buffer.state());
  case CL_COMMAND_BUFFER_PROPERTIES_ARRAY_KHR: return answer.list<cl_properties>(buffer.properties);
  case CL_COMMAND_BUFFER_CONTEXT_KHR: return answer.value<cl_context>(buffer.queue->context->handle());
  default: Answer::unknown(query);
  }
}

/// The first three arguments and the last four of every `clCommand*`.
struct Placement {
  cl_command_buffer_khr handle;
  cl_command_queue queue;
  const cl_properties *properties;
  cl_uint waitCount;
  const cl_sync_point_khr *waitList;
  cl_sync_point_khr *syncPoint;
  cl_mutable_command_khr *mutableHandle;

  /// `enqueueOn` takes a queue, and returns a status.
  void record(auto enqueueOn) const {
    CommandBuffer &buffer = CommandBuffer::from(handle);
    require(!queue, CL_INVALID_COMMAND_QUEUE, "a command cannot name a queue");
    require(!properties || !*properties, CL_INVALID_VALUE, "a command's property is unknown");
    require(!mutableHandle, CL_INVALID_VALUE, "commands are not mutable");

    const std::lock_guard lock(buffer.mutex);
    require(!buffer.isFinalized, CL_INVALID_OPERATION, "the command buffer is finalized");
    const auto exists = [&](cl_sync_point_khr point) { return point >= 1 && point <= buffer.commandCount; };
    require(!waitList == !waitCount && std::ranges::all_of(std::span(waitList, waitCount), exists),
            CL_INVALID_SYNC_POINT_WAIT_LIST_KHR, "the sync points are not those of earlier commands");
    const cl_int status = enqueueOn(buffer.recorder.handle());
    require(status == CL_SUCCESS, status, "the command could not be enqueued either");
    ++buffer.commandCount;
    if (syncPoint) *syncPoint = buffer.commandCount;
  }
};

/// The `clCommand*` for an entry of the dispatch table, which takes `Arguments` between its queue and its events.
template <auto Enqueue, class... Arguments> struct Recorded {
  static void record(cl_command_buffer_khr handle, cl_command_queue queue, const cl_properties *properties,
                     Arguments... arguments, cl_uint waitCount, const cl_sync_point_khr *waitList,
                     cl_sync_point_khr *syncPoint, cl_mutable_command_khr *mutableHandle) {
    Placement{handle, queue, properties, waitCount, waitList, syncPoint, mutableHandle}.record([&](auto recorder) {
      if constexpr (std::is_member_pointer_v<decltype(Enqueue)>)
        return (dispatchTable().*Enqueue)(recorder, arguments..., 0, nullptr, nullptr);
      else
        return Enqueue(recorder, arguments...);
    });
  }
};

cl_int copyBytes(cl_command_queue queue, void *target, const void *source, size_t size) {
  return dispatchTable().clEnqueueSVMMemcpy(queue, CL_FALSE, target, source, size, 0, nullptr, nullptr);
}

template <auto Enqueue, class... Arguments> void serveCommand(DispatchTable &table, const char *name) {
  serveByName<Recorded<Enqueue, Arguments...>::record>(table, name);
}

} // namespace

void addCommandBufferEntries(DispatchTable &table) {
  serveByName<create>(table, "clCreateCommandBufferKHR");
  serveByName<CommandBuffer::retain>(table, "clRetainCommandBufferKHR");
  serveByName<CommandBuffer::release>(table, "clReleaseCommandBufferKHR");
  serveByName<finalize>(table, "clFinalizeCommandBufferKHR");
  serveByName<enqueue>(table, "clEnqueueCommandBufferKHR");
  serveByName<getInfo>(table, "clGetCommandBufferInfoKHR");

  using Table = cl_icd_dispatch;
  using Sizes = const size_t *;
  using Bytes = const void *;
  serveCommand<&Table::clEnqueueBarrierWithWaitList>(table, "clCommandBarrierWithWaitListKHR");
  serveCommand<&Table::clEnqueueNDRangeKernel, cl_kernel, cl_uint, Sizes, Sizes, Sizes>(table,
                                                                                        "clCommandNDRangeKernelKHR");
  serveCommand<&Table::clEnqueueCopyBuffer, cl_mem, cl_mem, size_t, size_t, size_t>(table, "clCommandCopyBufferKHR");
  serveCommand<&Table::clEnqueueCopyBufferRect, cl_mem, cl_mem, Sizes, Sizes, Sizes, size_t, size_t, size_t, size_t>(
      table, "clCommandCopyBufferRectKHR");
  serveCommand<&Table::clEnqueueCopyBufferToImage, cl_mem, cl_mem, size_t, Sizes, Sizes>(
      table, "clCommandCopyBufferToImageKHR");
  serveCommand<&Table::clEnqueueCopyImage, cl_mem, cl_mem, Sizes, Sizes, Sizes>(table, "clCommandCopyImageKHR");
  serveCommand<&Table::clEnqueueCopyImageToBuffer, cl_mem, cl_mem, Sizes, Sizes, size_t>(
      table, "clCommandCopyImageToBufferKHR");
  serveCommand<&Table::clEnqueueFillBuffer, cl_mem, Bytes, size_t, size_t, size_t>(table, "clCommandFillBufferKHR");
  serveCommand<&Table::clEnqueueFillImage, cl_mem, Bytes, Sizes, Sizes>(table, "clCommandFillImageKHR");
  serveCommand<&Table::clEnqueueSVMMemFill, void *, Bytes, size_t, size_t>(table, "clCommandSVMMemFillKHR");
  serveCommand<copyBytes, void *, Bytes, size_t>(table, "clCommandSVMMemcpyKHR");
}

} // namespace weft::opencl
