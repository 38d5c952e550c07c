#pragma once

#include <CL/cl.h>

#include <stdexcept>

namespace weft::opencl {

/// Ends a call with one of OpenCL's error codes. The reason goes to the log.
class Refusal : public std::runtime_error {
public:
  Refusal(cl_int status, const std::string &reason) : std::runtime_error(reason), status(status) {}

  cl_int status;
};

inline void require(bool condition, cl_int status, const char *reasonIfNot) {
  if (!condition) throw Refusal(status, reasonIfNot);
}

/// The error code that stands for an exception.
cl_int statusOf(const std::exception_ptr &exception) noexcept;

/// The same for the exception that is being handled, which it logs as the reason why `function` failed.
cl_int reportFailure(const char *function) noexcept;

} // namespace weft::opencl
