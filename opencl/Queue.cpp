#include "opencl/Queue.h"

#include "opencl/Answer.h"
#include "opencl/Device.h"
#include "opencl/Event.h"
#include "runtime/Dispatcher.h"

namespace weft::opencl {
namespace {

cl_command_queue makeQueue(Context &context, cl_command_queue_properties flags,
                           std::vector<cl_queue_properties> properties) {
  constexpr cl_command_queue_properties known = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE |
                                                CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT;
  require(!(flags & ~known), CL_INVALID_VALUE, "a queue flag is unknown");
  require(!(flags & ~Device::queueProperties), CL_INVALID_QUEUE_PROPERTIES, "queues are in order, and on the host");
  return (new Queue(context, flags, std::move(properties)))->handle();
}

cl_command_queue createQueue(cl_context handle, cl_device_id device, cl_command_queue_properties flags) {
  Context &context = Context::from(handle);
  Device::from(device);
  return makeQueue(context, flags, {});
}

cl_command_queue createQueueWithProperties(cl_context handle, cl_device_id device, const cl_queue_properties *list) {
  Context &context = Context::from(handle);
  Device::from(device);
  cl_command_queue_properties flags = 0;
  auto properties = readProperties(list, CL_INVALID_VALUE, [&](cl_queue_properties name, cl_queue_properties value) {
    require(name == CL_QUEUE_PROPERTIES, CL_INVALID_VALUE, "a queue property is unknown, or is for device queues");
    flags = value;
  });
  return makeQueue(context, flags, std::move(properties));
}

void getQueueInfo(cl_command_queue handle, cl_command_queue_info query, size_t capacity, void *place, size_t *size) {
  const Queue &queue = Queue::from(handle);
  const Answer answer{capacity, place, size};
  switch (query) {
  case CL_QUEUE_CONTEXT: return answer.value<cl_context>(queue.context->handle());
  case CL_QUEUE_DEVICE: return answer.value<cl_device_id>(Device::get().handle());
  case CL_QUEUE_REFERENCE_COUNT: return answer.value<cl_uint>(queue.referenceCount());
  case CL_QUEUE_PROPERTIES: return answer.value<cl_command_queue_properties>(queue.flags);
  case CL_QUEUE_PROPERTIES_ARRAY: return answer.list<cl_queue_properties>(queue.properties);
  case CL_QUEUE_DEVICE_DEFAULT: return answer.value<cl_command_queue>(nullptr);
  case CL_QUEUE_SIZE: throw Refusal(CL_INVALID_COMMAND_QUEUE, "only a device queue has a size");
  default: Answer::unknown(query);
  }
}

/// Commands start without it.
void flush(cl_command_queue handle) { Queue::from(handle); }

void finish(cl_command_queue handle) { Queue::from(handle).commands->finish(); }

/// In a queue that is in order, markers and barriers do the same.
template <cl_command_type Type>
void enqueueMark(cl_command_queue handle, cl_uint waitCount, const cl_event *waitList, cl_event *event) {
  Queue &queue = Queue::from(handle);
  const Submission submission(queue, waitCount, waitList, event);
  submission.conclude(Type, queue.commands->mark(submission.order()));
}

} // namespace

Submission::Submission(Queue &queue, cl_uint waitCount, const cl_event *waitList, cl_event *eventOut)
    : queue(queue), eventOut(eventOut), checkedOrder{.wantsEvent = eventOut != nullptr} {
  require(!waitList == !waitCount, CL_INVALID_EVENT_WAIT_LIST, "the wait list and its length disagree");
  for (cl_event handle : std::span(waitList, waitCount)) {
    require(Event::isValid(handle), CL_INVALID_EVENT_WAIT_LIST, "the wait list holds something that is not an event");
    const Event &event = Event::from(handle);
    requireSameContext(queue, event);
    checkedOrder.after.push_back(event.progress);
  }
}

void Submission::conclude(cl_command_type type, const std::shared_ptr<runtime::Event> &progress,
                          bool isBlocking) const {
  if (isBlocking && progress) {
    runtime::Dispatcher::get().wait(*progress);
    if (progress->error()) std::rethrow_exception(progress->error());
  }
  if (eventOut) *eventOut = (new Event(queue, type, progress))->handle();
}

void addQueueEntries(cl_icd_dispatch &table) {
  WEFT_SERVE(table, clCreateCommandQueue, createQueue);
  WEFT_SERVE(table, clCreateCommandQueueWithProperties, createQueueWithProperties);
  WEFT_SERVE(table, clRetainCommandQueue, Queue::retain);
  WEFT_SERVE(table, clReleaseCommandQueue, Queue::release);
  WEFT_SERVE(table, clGetCommandQueueInfo, getQueueInfo);
  WEFT_SERVE(table, clFlush, flush);
  WEFT_SERVE(table, clFinish, finish);
  WEFT_SERVE(table, clEnqueueMarkerWithWaitList, enqueueMark<CL_COMMAND_MARKER>);
  WEFT_SERVE(table, clEnqueueBarrierWithWaitList, enqueueMark<CL_COMMAND_BARRIER>);
}

} // namespace weft::opencl
