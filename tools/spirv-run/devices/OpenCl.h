#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <CL/cl_ext.h>

#include <memory>
#include <string>

/// A function of the system's OpenCL loader. That is opened at first use, so that spirv-run also starts without one.
#define OPENCL(name)                                                                                                   \
  ([] {                                                                                                                \
    static const auto function = spirv_run::opencl::find<decltype(&(name))>(#name);                                    \
    return function;                                                                                                   \
  }())

namespace spirv_run::opencl {

bool hasLoader();

/// Throws if there is no loader, or it lacks the function.
void *findAddress(const char *name);

/// Throws unless the status is CL_SUCCESS.
void check(cl_int status, const char *function);

template <class Pointer> struct Function {
  const char *name;
  Pointer unchecked;

  /// For a function that returns a status.
  void operator()(auto... arguments) const { check(unchecked(arguments...), name); }

  /// For one that returns an object, and takes a place for the status last.
  template <class Release> auto create(Release release, auto... arguments) const {
    cl_int status = CL_SUCCESS;
    const auto object = unchecked(arguments..., &status);
    check(status, name);
    return std::shared_ptr<std::remove_pointer_t<decltype(object)>>(object, release.unchecked);
  }

  /// For a `clGet*Info`, without its last three arguments. Where the driver has no answer it is zero, or empty.
  template <class Value> Value value(auto... arguments) const {
    Value answer{};
    unchecked(arguments..., sizeof(Value), &answer, nullptr);
    return answer;
  }

  std::string text(auto... arguments) const {
    size_t size = 0;
    if (unchecked(arguments..., 0, nullptr, &size) != CL_SUCCESS) return {};
    std::string answer(size + 1, '\0');
    unchecked(arguments..., size, answer.data(), nullptr);
    return answer.substr(0, answer.find('\0'));
  }
};

template <class Pointer> Function<Pointer> find(const char *name) {
  return {name, reinterpret_cast<Pointer>(findAddress(name))};
}

/// Holds a reference to a `cl_mem` or the like.
template <class Handle> using Owned = std::shared_ptr<std::remove_pointer_t<Handle>>;

} // namespace spirv_run::opencl
