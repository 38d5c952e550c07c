#pragma once

#include "opencl/Context.h"
#include "runtime/Queue.h"

namespace weft::opencl {

struct Queue : Object<Queue, cl_command_queue, CL_INVALID_COMMAND_QUEUE> {
  Queue(Context &context, Device &device, cl_command_queue_properties flags,
        std::vector<cl_queue_properties> properties);

  const Reference<Context> context;
  const Reference<Device> device;
  const cl_command_queue_properties flags;
  const std::vector<cl_queue_properties> properties;
  const std::shared_ptr<runtime::Queue> commands;
  /// Only in a command buffer's own queue. It then takes the launches, copies and fills, and none of them runs.
  std::shared_ptr<runtime::Recording> recording;
};

/// The first argument and the last three of every `clEnqueue*`, checked. Each member submits one command, waits for it
/// if `isBlocking`, and gives the caller its event.
class Submission {
public:
  Submission(cl_command_queue queue, cl_uint waitCount, const cl_event *waitList, cl_event *eventOut);

  void launch(cl_command_type type, const runtime::Kernel &kernel, const runtime::Range &range) const;
  void copy(cl_command_type type, const runtime::Box &target, const runtime::Box &source,
            bool isBlocking = false) const;
  /// For a command that forbids the two to overlap.
  void copyApart(cl_command_type type, const runtime::Box &target, const runtime::Box &source,
                 bool isBlocking = false) const;
  void fill(cl_command_type type, const runtime::Box &target, const runtime::Pattern &pattern) const;
  /// Returns null if it is over already.
  std::shared_ptr<runtime::Event> replay(const std::shared_ptr<const runtime::Recording> &recording) const;
  void call(cl_command_type type, std::function<void()> function) const;
  /// For a command that only takes its place in the order, since the host and the device share all memory.
  void mark(cl_command_type type, bool isBlocking = false) const;
  /// For CL_COMMAND_MARKER and CL_COMMAND_BARRIER.
  void synchronize(cl_command_type type) const;

  Queue &queue;

private:
  void conclude(cl_command_type type, const std::shared_ptr<runtime::Event> &progress, bool isBlocking = false) const;

  cl_event *eventOut;
  runtime::Queue::Order order;
};

/// Gives a function that takes a Submission the parameters of a `clEnqueue*`.
template <auto Function> struct Command;

template <class Result, class... Arguments, Result (*Function)(const Submission &, Arguments...)>
struct Command<Function> {
  static Result enqueue(cl_command_queue queue, Arguments... arguments, cl_uint waitCount, const cl_event *waitList,
                        cl_event *event) {
    return Function(Submission(queue, waitCount, waitList, event), arguments...);
  }
};

} // namespace weft::opencl
