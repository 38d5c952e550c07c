#include "Results.h"
#include "Verbs.h"
#include "devices/Device.h"

namespace spirv_run {

Status run(const Command &command) {
  const Invocation invocation(command);
  const Results results(invocation, *instantiate(findDevice(command), invocation));

  Json expectations, buffers;
  const bool allMatch = results.meetExpectations(expectations);
  const bool isUnasked = invocation.requests.isEmpty();
  const std::string text = results.print(isUnasked ? results.changed : invocation.requests.prints, isUnasked, buffers);

  OutputFiles files;
  if (allMatch) results.saveOutputs(files);
  report(command, text,
         {{"kernel", invocation.signature().name},
          {"global", toJson(command.range.global)},
          {"local", toJson(command.range.local)},
          {"offset", toJson(command.range.offset)},
          {"ok", allMatch},
          {"buffers", std::move(buffers)},
          {"expectations", std::move(expectations)}},
         files);
  return allMatch ? Status::Success : Status::Mismatch;
}

} // namespace spirv_run
