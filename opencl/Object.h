#pragma once

#include "opencl/Dispatch.h"

#include <atomic>
#include <memory>

namespace weft::opencl {

/// One reference to an object, held by another.
template <class Derived> using Reference = std::unique_ptr<Derived, void (*)(Derived *)>;

/// What a handle points to. `Invalid` is the status for a handle that is not a `Derived`, and so also tags the type.
/// A new object has one reference, which goes to the caller with its handle.
template <class Derived, class Handle, cl_int Invalid> class Object {
public:
  Object(const Object &) = delete;
  Object &operator=(const Object &) = delete;

  static bool isValid(Handle handle) {
    const auto *object = reinterpret_cast<const Object *>(handle);
    return object && object->dispatch == &dispatchTable() && object->tag == Invalid;
  }

  static Derived &from(Handle handle) {
    require(isValid(handle), Invalid, "a handle is null, or is not one of Weft's of the right kind");
    return static_cast<Derived &>(*reinterpret_cast<Object *>(handle));
  }

  Handle handle() { return reinterpret_cast<Handle>(this); }
  cl_uint referenceCount() const { return references; }

  Reference<Derived> share() {
    retain(handle());
    return {static_cast<Derived *>(this), [](Derived *object) { object->drop(); }};
  }

  static void retain(Handle handle) { ++from(handle).references; }
  static void release(Handle handle) { from(handle).drop(); }

private:
  friend Derived;

  Object() = default;
  ~Object() { tag = CL_SUCCESS; }

  void drop() {
    if (--references == 0) delete static_cast<Derived *>(this);
  }

  const cl_icd_dispatch *dispatch = &dispatchTable(); ///< First, where the loader looks for it.
  std::atomic<cl_int> tag = Invalid;
  std::atomic<cl_uint> references = 1;
};

} // namespace weft::opencl
