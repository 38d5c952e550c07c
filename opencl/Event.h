#pragma once

#include "opencl/Queue.h"

namespace weft::opencl {

struct Event : Object<Event, cl_event, CL_INVALID_EVENT> {
  /// Of a command.
  Event(Queue &queue, cl_command_type type, std::shared_ptr<runtime::Event> progress)
      : context(queue.context->share()), queue(queue.share()), type(type), progress(std::move(progress)) {}

  /// A user event.
  explicit Event(Context &context);

  const Reference<Context> context;
  const Reference<Queue> queue{nullptr, nullptr};
  const cl_command_type type = CL_COMMAND_USER;
  const std::shared_ptr<runtime::Event> progress;
};

} // namespace weft::opencl
