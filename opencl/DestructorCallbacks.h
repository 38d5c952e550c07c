#pragma once

#include "opencl/Status.h"
#include "runtime/Mutex.h"

#include <vector>

namespace weft::opencl {

/// What the application wants called when an object is gone.
template <class Handle> class DestructorCallbacks {
public:
  using Function = void (*)(Handle, void *);

  void add(Function function, void *userData) {
    require(function, CL_INVALID_VALUE, "the callback is null");
    const std::lock_guard lock(mutex);
    callbacks.emplace_back(function, userData);
  }

  /// The newest first. Nobody can add to them any more.
  void call(Handle handle) const {
    for (auto each = callbacks.rbegin(); each != callbacks.rend(); ++each) each->first(handle, each->second);
  }

private:
  runtime::Mutex mutex;
  std::vector<std::pair<Function, void *>> callbacks;
};

} // namespace weft::opencl
