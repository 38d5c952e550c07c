#include "opencl/Status.h"

#include "runtime/Event.h"
#include "runtime/Range.h"
#include "support/Settings.h"

namespace weft::opencl {
namespace {

cl_int statusFor(runtime::RangeError::Cause cause) {
  using enum runtime::RangeError::Cause;
  switch (cause) {
  case GlobalSize: return CL_INVALID_GLOBAL_WORK_SIZE;
  case GlobalOffset: return CL_INVALID_GLOBAL_OFFSET;
  case ItemsInDimension: return CL_INVALID_WORK_ITEM_SIZE;
  case GroupSize: break;
  }
  return CL_INVALID_WORK_GROUP_SIZE;
}

} // namespace

cl_int statusOf(const std::exception_ptr &exception) noexcept {
  try {
    std::rethrow_exception(exception);
  } catch (const Refusal &refusal) {
    return refusal.status;
  } catch (const runtime::RangeError &error) {
    return statusFor(error.cause);
  } catch (const runtime::PrerequisiteFailed &) {
    return CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
  } catch (const Error &error) {
    return error.kind() == Error::Kind::InvalidArgument ? CL_INVALID_VALUE : CL_OUT_OF_RESOURCES;
  } catch (...) {
    return CL_OUT_OF_HOST_MEMORY;
  }
}

cl_int reportFailure(const char *function) noexcept {
  const cl_int status = statusOf(std::current_exception());
  try {
    try {
      throw;
    } catch (const std::exception &error) {
      log(function + (" returned " + std::to_string(status)) + ": " + error.what());
    }
  } catch (...) { // NOLINT(bugprone-empty-catch): the status matters more than the line in the log.
  }
  return status;
}

} // namespace weft::opencl
