#include "opencl/Event.h"

#include "opencl/Answer.h"
#include "runtime/Dispatcher.h"

namespace weft::opencl {
namespace {

using Status = runtime::Event::Status;

cl_int executionStatus(const runtime::Event &progress) {
  switch (progress.status()) {
  case Status::Waiting: return CL_QUEUED;
  case Status::Ready: return CL_SUBMITTED;
  case Status::Running: return CL_RUNNING;
  case Status::Complete: return CL_COMPLETE;
  case Status::Failed: break;
  }
  return statusOf(progress.error());
}

cl_event createUserEvent(cl_context context) { return (new Event(Context::from(context)))->handle(); }

void setUserEventStatus(cl_event handle, cl_int status) {
  const Event &event = Event::from(handle);
  require(!event.queue, CL_INVALID_EVENT, "this is not a user event");
  require(status <= CL_COMPLETE, CL_INVALID_VALUE, "the status must be CL_COMPLETE or negative");
  const auto failure = status < 0 ? std::make_exception_ptr(Refusal(status, "a user event failed")) : nullptr;
  require(runtime::Dispatcher::get().conclude(*event.progress, failure), CL_INVALID_OPERATION,
          "the status is set already");
}

void setEventCallback(cl_event handle, cl_int awaited, void (*callback)(cl_event, cl_int, void *), void *userData) {
  const std::shared_ptr<Event> event = Event::from(handle).share();
  require(callback, CL_INVALID_VALUE, "the callback is null");
  require(awaited >= CL_COMPLETE && awaited <= CL_SUBMITTED, CL_INVALID_VALUE, "no callback can wait for this status");
  constexpr std::array statuses{Status::Complete, Status::Running, Status::Ready};
  runtime::Dispatcher::get().whenReached(*event->progress, statuses[awaited], [=] {
    const cl_int status = executionStatus(*event->progress);
    callback(handle, status < 0 ? status : awaited, userData);
  });
}

void waitForEvents(cl_uint count, const cl_event *list) {
  require(list && count != 0, CL_INVALID_VALUE, "there are no events");
  const std::span handles(list, count);
  for (cl_event handle : handles) requireSameContext(Event::from(handle), Event::from(handles.front()));
  bool allComplete = true;
  for (cl_event handle : handles) {
    const runtime::Event &progress = *Event::from(handle).progress;
    runtime::Dispatcher::get().wait(progress);
    allComplete &= progress.status() == Status::Complete;
  }
  require(allComplete, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, "one of the events failed");
}

void getEventInfo(cl_event handle, cl_event_info query, size_t capacity, void *place, size_t *size) {
  const Event &event = Event::from(handle);
  const Answer answer{capacity, place, size};
  switch (query) {
  case CL_EVENT_COMMAND_QUEUE: return answer.value<cl_command_queue>(event.queue ? event.queue->handle() : nullptr);
  case CL_EVENT_CONTEXT: return answer.value<cl_context>(event.context->handle());
  case CL_EVENT_COMMAND_TYPE: return answer.value<cl_command_type>(event.type);
  case CL_EVENT_COMMAND_EXECUTION_STATUS: return answer.value<cl_int>(executionStatus(*event.progress));
  case CL_EVENT_REFERENCE_COUNT: return answer.value<cl_uint>(event.referenceCount());
  default: Answer::unknown(query);
  }
}

cl_ulong nanoseconds(runtime::Clock::time_point time) {
  return std::chrono::nanoseconds(time.time_since_epoch()).count();
}

void getProfilingInfo(cl_event handle, cl_profiling_info query, size_t capacity, void *place, size_t *size) {
  const Event &event = Event::from(handle);
  require(event.queue && event.queue->flags & CL_QUEUE_PROFILING_ENABLE && event.progress->status() == Status::Complete,
          CL_PROFILING_INFO_NOT_AVAILABLE, "only a complete command of a profiling queue has times");
  const Answer answer{capacity, place, size};
  const runtime::Event::Times &times = event.progress->times();
  switch (query) {
  case CL_PROFILING_COMMAND_QUEUED:
  case CL_PROFILING_COMMAND_SUBMIT: return answer.value<cl_ulong>(nanoseconds(times.queued));
  case CL_PROFILING_COMMAND_START: return answer.value<cl_ulong>(nanoseconds(times.started));
  case CL_PROFILING_COMMAND_END:
  case CL_PROFILING_COMMAND_COMPLETE: return answer.value<cl_ulong>(nanoseconds(times.ended));
  default: Answer::unknown(query);
  }
}

/// The host, the device and the events have one clock.
void getDeviceAndHostTimer(cl_device_id device, cl_ulong *deviceTime, cl_ulong *hostTime) {
  Device::from(device);
  require(deviceTime && hostTime, CL_INVALID_VALUE, "there is nowhere to put the time");
  *deviceTime = *hostTime = nanoseconds(runtime::Clock::now());
}

void getHostTimer(cl_device_id device, cl_ulong *time) { getDeviceAndHostTimer(device, time, time); }

} // namespace

Event::Event(Context &context) : context(context.share()), progress(runtime::Dispatcher::get().makeHostEvent()) {}

void addEventEntries(cl_icd_dispatch &table) {
  WEFT_SERVE(table, clCreateUserEvent, createUserEvent);
  WEFT_SERVE(table, clSetUserEventStatus, setUserEventStatus);
  WEFT_SERVE(table, clRetainEvent, Event::retain);
  WEFT_SERVE(table, clReleaseEvent, Event::release);
  WEFT_SERVE(table, clWaitForEvents, waitForEvents);
  WEFT_SERVE(table, clGetEventInfo, getEventInfo);
  WEFT_SERVE(table, clGetEventProfilingInfo, getProfilingInfo);
  WEFT_SERVE(table, clSetEventCallback, setEventCallback);
  WEFT_SERVE(table, clGetDeviceAndHostTimer, getDeviceAndHostTimer);
  WEFT_SERVE(table, clGetHostTimer, getHostTimer);
}

} // namespace weft::opencl
