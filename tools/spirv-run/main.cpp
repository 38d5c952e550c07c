#include "CommandLine.h"
#include "Terminal.h"

namespace {

using spirv_run::Status;

Status statusFor(const weft::Error &error) {
  using enum weft::Error::Kind;
  if (error.kind() == InvalidArgument) return Status::Usage;
  return error.kind() == InvalidModule || error.kind() == Unsupported ? Status::ModuleRefused : Status::LaunchFailed;
}

int fail(Status status, std::string_view message) {
  spirv_run::complain(message);
  return static_cast<int>(status);
}

} // namespace

int main(int count, char **words) {
  try {
    const auto command = spirv_run::parseCommandLine({words + 1, words + count});
    return static_cast<int>(command ? command->verb(*command) : Status::Success);
  } catch (const weft::Error &error) {
    return fail(statusFor(error), error.what());
  } catch (const std::bad_alloc &) {
    return fail(Status::LaunchFailed, "out of memory");
  } catch (const std::exception &error) {
    return fail(Status::LaunchFailed, error.what());
  }
}
