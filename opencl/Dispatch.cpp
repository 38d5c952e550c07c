#include "opencl/Dispatch.h"

#include "opencl/Platform.h"
#include "weft/Error.h"

#include <utility>

namespace weft::opencl {
namespace {

cl_int refuseCall() noexcept {
  try {
    throw Refusal(CL_INVALID_OPERATION, "it belongs to a feature that Weft does not have");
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
  const auto &extensions = dispatchTable().extensions;
  const auto found = extensions.find(name ? name : "");
  return found == extensions.end() ? nullptr : found->second;
}

DispatchTable makeTable() {
  DispatchTable table{unimplementedTable(std::make_index_sequence<sizeof(cl_icd_dispatch) / sizeof(void *)>())};
  for (const auto add :
       {addPlatformEntries, addDeviceEntries, addDeviceInfoEntries, addContextEntries, addQueueEntries, addEventEntries,
        addMemoryObjectEntries, addBufferEntries, addImageEntries, addImageCommandEntries, addSamplerEntries,
        addProgramEntries, addProgramInfoEntries, addKernelEntries, addKernelArgumentEntries})
    add(table);
  for (const auto add : {addSharedMemoryEntries, addLaunchEntries, addCommandBufferEntries, addGlobalVariableEntries})
    add(table);

  const auto alias = [&](const char *name, auto *entry) { table.extensions[name] = reinterpret_cast<void *>(entry); };
  alias("clIcdGetPlatformIDsKHR", table.clGetPlatformIDs);
  alias("clGetPlatformInfo", table.clGetPlatformInfo);
  alias("clCreateCommandQueueWithPropertiesKHR", table.clCreateCommandQueueWithProperties);
  alias("clCreateProgramWithILKHR", table.clCreateProgramWithIL);
  alias("clSetKernelArgMemPointerINTEL", table.clSetKernelArgSVMPointer);
  table.clGetExtensionFunctionAddress = findExtensionFunction;
  table.clGetExtensionFunctionAddressForPlatform = [](cl_platform_id platform, const char *name) {
    return Platform::isValid(platform) ? findExtensionFunction(name) : nullptr;
  };
  return table;
}

} // namespace

const DispatchTable &dispatchTable() {
  static const DispatchTable table = makeTable();
  return table;
}

} // namespace weft::opencl

// The loader finds everything else through this. In a program that also links to libweft.so for the C++ API, exporting
// more would hide the loader's own functions, or take the place of another driver's clIcdGetPlatformIDsKHR.

extern "C" WEFT_API void *clGetExtensionFunctionAddress(const char *name) {
  return weft::opencl::findExtensionFunction(name);
}
