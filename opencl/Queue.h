#pragma once

#include "opencl/Context.h"
#include "runtime/Queue.h"

namespace weft::opencl {

struct Queue : Object<Queue, cl_command_queue, CL_INVALID_COMMAND_QUEUE> {
  Queue(Context &context, cl_command_queue_properties flags, std::vector<cl_queue_properties> properties)
      : context(context.share()), flags(flags), properties(std::move(properties)) {}

  const Reference<Context> context;
  const cl_command_queue_properties flags;
  const std::vector<cl_queue_properties> properties;
  const std::shared_ptr<runtime::Queue> commands = std::make_shared<runtime::Queue>();
};

/// The last three arguments of every `clEnqueue*`, checked.
class Submission {
public:
  Submission(Queue &queue, cl_uint waitCount, const cl_event *waitList, cl_event *eventOut);

  const runtime::Queue::Order &order() const { return checkedOrder; }

  /// Takes what the runtime returned for the command: waits for it if `isBlocking`, and gives the caller its event.
  void conclude(cl_command_type type, const std::shared_ptr<runtime::Event> &progress, bool isBlocking = false) const;

private:
  Queue &queue;
  cl_event *eventOut;
  runtime::Queue::Order checkedOrder;
};

} // namespace weft::opencl
