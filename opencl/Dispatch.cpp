#include "opencl/Dispatch.h"

#include "weft/Error.h"

#include <string_view>
#include <utility>

namespace weft::opencl {
namespace {

cl_int refuseCall() noexcept {
  try {
    throw Refusal(CL_INVALID_OPERATION, "Weft does not implement it");
  } catch (...) {
    return reportFailure("a function");
  }
}

/// Becomes a function of any entry's type, which fails in the way that the type allows.
struct Unimplemented {
  template <class Result, class... Arguments> static Result call(Arguments... arguments) {
    const cl_int status = refuseCall();
    if constexpr (std::is_same_v<Result, cl_int>) {
      return status;
    } else {
      [[maybe_unused]] const auto report = [=]<class Argument>([[maybe_unused]] Argument argument) {
        if constexpr (std::is_same_v<Argument, cl_int *>)
          if (argument) *argument = status;
      };
      (report(arguments), ...);
      return Result();
    }
  }

  template <class Result, class... Arguments> using Function = Result (*)(Arguments...);
  template <class Result, class... Arguments> operator Function<Result, Arguments...>() const { return call; }

  /// The entries for Direct3D have no type here.
  operator void *() const { return nullptr; }
};

template <size_t... Index> cl_icd_dispatch unimplementedTable(std::index_sequence<Index...>) {
  return {(void(Index), Unimplemented())...};
}

void *findExtensionFunction(const char *name) {
  const cl_icd_dispatch &table = dispatchTable();
  const std::string_view wanted = name ? name : "";
  if (wanted == "clIcdGetPlatformIDsKHR") return reinterpret_cast<void *>(table.clGetPlatformIDs);
  if (wanted == "clGetPlatformInfo") return reinterpret_cast<void *>(table.clGetPlatformInfo);
  if (wanted == "clCreateProgramWithILKHR") return reinterpret_cast<void *>(table.clCreateProgramWithIL);
  return nullptr;
}

cl_icd_dispatch makeTable() {
  cl_icd_dispatch table = unimplementedTable(std::make_index_sequence<sizeof(cl_icd_dispatch) / sizeof(void *)>());
  for (const auto add : {addPlatformEntries, addDeviceEntries, addContextEntries, addQueueEntries, addEventEntries,
                         addBufferEntries, addProgramEntries, addKernelEntries})
    add(table);
  table.clGetExtensionFunctionAddress = findExtensionFunction;
  table.clGetExtensionFunctionAddressForPlatform = [](cl_platform_id, const char *name) {
    return findExtensionFunction(name);
  };
  return table;
}

} // namespace

const cl_icd_dispatch &dispatchTable() {
  static const cl_icd_dispatch table = makeTable();
  return table;
}

} // namespace weft::opencl

// The loader finds everything else through these two. Exporting more would hide the loader's own functions from a
// program that also links to libweft.so for the C++ API.

extern "C" WEFT_API void *clGetExtensionFunctionAddress(const char *name) {
  return weft::opencl::findExtensionFunction(name);
}

extern "C" WEFT_API cl_int clIcdGetPlatformIDsKHR(cl_uint capacity, cl_platform_id *platforms, cl_uint *count) {
  return weft::opencl::dispatchTable().clGetPlatformIDs(capacity, platforms, count);
}
