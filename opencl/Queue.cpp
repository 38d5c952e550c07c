#include "opencl/Queue.h"

#include "opencl/Answer.h"
#include "opencl/Event.h"
#include "runtime/Dispatcher.h"

namespace weft::opencl {
namespace {

cl_command_queue makeQueue(Context &context, Device &device, cl_command_queue_properties flags,
                           std::vector<cl_queue_properties> properties) {
  constexpr cl_command_queue_properties onDevice = CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT;
  require(!(flags & ~(Device::queueProperties | onDevice)), CL_INVALID_VALUE, "a queue flag is unknown");
  require(!(flags & onDevice) || (flags & CL_QUEUE_ON_DEVICE && flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE),
          CL_INVALID_VALUE, "the queue flags contradict each other");
  require(!(flags & onDevice), CL_INVALID_QUEUE_PROPERTIES, "the device has no queues of its own");
  return (new Queue(context, device, flags, std::move(properties)))->handle();
}

cl_command_queue createQueue(cl_context handle, cl_device_id device, cl_command_queue_properties flags) {
  Context &context = Context::from(handle);
  return makeQueue(context, context.device(device), flags, {});
}

cl_command_queue createQueueWithProperties(cl_context handle, cl_device_id deviceHandle,
                                           const cl_queue_properties *list) {
  Context &context = Context::from(handle);
  Device &device = context.device(deviceHandle);
  cl_command_queue_properties flags = 0;
  bool hasSize = false;
  auto properties = readProperties(list, CL_INVALID_VALUE, [&](cl_queue_properties name, cl_queue_properties value) {
    require(name == CL_QUEUE_PROPERTIES || name == CL_QUEUE_SIZE, CL_INVALID_VALUE, "a queue property is unknown");
    hasSize |= name == CL_QUEUE_SIZE;
    if (name == CL_QUEUE_PROPERTIES) flags = value;
  });
  require(!hasSize || flags & CL_QUEUE_ON_DEVICE, CL_INVALID_VALUE, "only a device queue has a size");
  return makeQueue(context, device, flags, std::move(properties));
}

void getQueueInfo(cl_command_queue handle, cl_command_queue_info query, size_t capacity, void *place, size_t *size) {
  const Queue &queue = Queue::from(handle);
  const Answer answer{capacity, place, size};
  switch (query) {
  case CL_QUEUE_CONTEXT: return answer.value<cl_context>(queue.context->handle());
  case CL_QUEUE_DEVICE: return answer.value<cl_device_id>(queue.device->handle());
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

template <cl_command_type Type> void synchronize(const Submission &submission) { submission.synchronize(Type); }

// The three forms of OpenCL 1.1.

void enqueueMarker(cl_command_queue queue, cl_event *event) {
  const Submission submission(queue, 0, nullptr, event);
  require(event, CL_INVALID_VALUE, "there is nowhere to put the event");
  submission.synchronize(CL_COMMAND_MARKER);
}

void enqueueBarrier(cl_command_queue queue) { Submission(queue, 0, nullptr, nullptr).synchronize(CL_COMMAND_BARRIER); }

void enqueueWaitForEvents(cl_command_queue queue, cl_uint count, const cl_event *list) {
  Queue::from(queue);
  require(list && count != 0, CL_INVALID_VALUE, "there are no events");
  for (cl_event event : std::span(list, count)) Event::from(event);
  Submission(queue, count, list, nullptr).synchronize(CL_COMMAND_BARRIER);
}

} // namespace

Queue::Queue(Context &context, Device &device, cl_command_queue_properties flags,
             std::vector<cl_queue_properties> properties)
    : context(context.share()), device(device.share()), flags(flags), properties(std::move(properties)),
      commands(
          std::make_shared<runtime::Queue>(device.computeUnits(), !(flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE))) {
  context.addQueue(commands);
}

Submission::Submission(cl_command_queue queue, cl_uint waitCount, const cl_event *waitList, cl_event *eventOut)
    : queue(Queue::from(queue)), eventOut(eventOut), order{.wantsEvent = eventOut != nullptr} {
  require(!waitList == !waitCount, CL_INVALID_EVENT_WAIT_LIST, "the wait list and its length disagree");
  for (cl_event handle : std::span(waitList, waitCount)) {
    require(Event::isValid(handle), CL_INVALID_EVENT_WAIT_LIST, "the wait list holds something that is not an event");
    const Event &event = Event::from(handle);
    requireSameContext(this->queue, event);
    order.after.push_back(event.progress);
  }
}

void Submission::launch(cl_command_type type, const runtime::Kernel &kernel, const runtime::Range &range) const {
  if (queue.recording) return queue.recording->launch(kernel, range);
  conclude(type, queue.commands->launch(kernel, range, order));
}

void Submission::copy(cl_command_type type, const runtime::Box &target, const runtime::Box &source,
                      bool isBlocking) const {
  if (queue.recording) return queue.recording->copy(target, source);
  conclude(type, queue.commands->copy(target, source, order), isBlocking);
}

void Submission::copyApart(cl_command_type type, const runtime::Box &target, const runtime::Box &source,
                           bool isBlocking) const {
  require(!target.overlaps(source), CL_MEM_COPY_OVERLAP, "the two regions overlap");
  copy(type, target, source, isBlocking);
}

void Submission::fill(cl_command_type type, const runtime::Box &target, const runtime::Pattern &pattern) const {
  if (queue.recording) return queue.recording->fill(target, pattern);
  conclude(type, queue.commands->fill(target, pattern, order));
}

std::shared_ptr<runtime::Event> Submission::replay(const std::shared_ptr<const runtime::Recording> &recording) const {
  std::shared_ptr<runtime::Event> progress = queue.commands->replay(recording, order);
  conclude(CL_COMMAND_COMMAND_BUFFER_KHR, progress);
  return progress;
}

void Submission::call(cl_command_type type, std::function<void()> function) const {
  conclude(type, queue.commands->call(std::move(function), order));
}

void Submission::mark(cl_command_type type, bool isBlocking) const {
  conclude(type, queue.commands->mark(order), isBlocking);
}

void Submission::synchronize(cl_command_type type) const {
  runtime::Queue::Order stricter = order;
  stricter.followsAll = order.after.empty();
  stricter.precedesAll = type == CL_COMMAND_BARRIER;
  conclude(type, queue.commands->mark(stricter));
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
  WEFT_SERVE(table, clEnqueueMarkerWithWaitList, Command<synchronize<CL_COMMAND_MARKER>>::enqueue);
  WEFT_SERVE(table, clEnqueueBarrierWithWaitList, Command<synchronize<CL_COMMAND_BARRIER>>::enqueue);
  WEFT_SERVE(table, clEnqueueMarker, enqueueMarker);
  WEFT_SERVE(table, clEnqueueBarrier, enqueueBarrier);
  WEFT_SERVE(table, clEnqueueWaitForEvents, enqueueWaitForEvents);
}

} // namespace weft::opencl
