#pragma once

#include "weft/Error.h"

namespace spirv_run {

/// What the process exits with.
enum class Status { Success, Mismatch, Usage, ModuleRefused, LaunchFailed };

/// Ends the command with Status::Usage.
[[noreturn]] inline void refuse(const std::string &why) { throw weft::Error(weft::Error::Kind::InvalidArgument, why); }

/// Calls `action`, and puts `subject` before the message of any Error that it throws.
auto concerning(const std::string &subject, auto action) {
  try {
    return action();
  } catch (const weft::Error &error) {
    throw weft::Error(error.kind(), subject + ": " + error.what());
  }
}

} // namespace spirv_run
