#include "Run.h"

#include "Verbs.h"
#include "devices/Device.h"

namespace spirv_run {

Status conclude(const Invocation &invocation, const Results &results, const Json &json, bool isRight,
                const std::optional<std::string> &unasked) {
  const Command &command = invocation.command;
  Json expectations, buffers;
  isRight &= results.meetExpectations(expectations);
  const bool showsChanged = invocation.requests.isEmpty() && !unasked;
  const std::string text =
      results.print(showsChanged ? results.changed : invocation.requests.prints, showsChanged, buffers);

  OutputFiles files;
  if (isRight) results.saveOutputs(files);
  Json all{{"kernel", invocation.signature().name},
           {"global", toJson(command.range.global)},
           {"local", toJson(command.range.local)},
           {"offset", toJson(command.range.offset)},
           {"ok", isRight},
           {"buffers", std::move(buffers)},
           {"expectations", std::move(expectations)}};
  all.update(json);
  report(command, invocation.requests.isEmpty() ? unasked.value_or(text) : text, all, files);
  return isRight ? Status::Success : Status::Mismatch;
}

Status run(const Command &command) {
  const Invocation invocation(command);
  return conclude(invocation, Results(invocation, *instantiate(findDevice(command), invocation)));
}

} // namespace spirv_run
