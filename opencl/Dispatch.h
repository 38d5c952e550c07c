#pragma once

// How a call gets from the ICD loader to Weft.
//
// Each file of this layer implements one kind of object, as functions that check their arguments, throw if they must,
// and call the runtime. WEFT_SERVE wraps such a function as OpenCL wants it, and puts it in the dispatch table:
//
//   void flush(cl_command_queue)    =>    cl_int clFlush(cl_command_queue)
//   cl_mem createBuffer(...)        =>    cl_mem clCreateBuffer(..., cl_int *errcode_ret)

#include "opencl/Status.h"

#include <CL/cl_icd.h>

#include <map>
#include <string_view>

namespace weft::opencl {

struct DispatchTable : cl_icd_dispatch {
  std::map<std::string_view, void *> extensions; ///< The functions that applications ask for by name.
};

/// The table that every handle begins with. The entries of absent features return CL_INVALID_OPERATION.
const DispatchTable &dispatchTable();

void addPlatformEntries(cl_icd_dispatch &table);
void addDeviceEntries(cl_icd_dispatch &table);
void addDeviceInfoEntries(cl_icd_dispatch &table);
void addContextEntries(cl_icd_dispatch &table);
void addQueueEntries(cl_icd_dispatch &table);
void addEventEntries(cl_icd_dispatch &table);
void addMemoryObjectEntries(cl_icd_dispatch &table);
void addBufferEntries(cl_icd_dispatch &table);
void addImageEntries(cl_icd_dispatch &table);
void addImageCommandEntries(cl_icd_dispatch &table);
void addSamplerEntries(cl_icd_dispatch &table);
void addSharedMemoryEntries(DispatchTable &table);
void addProgramEntries(cl_icd_dispatch &table);
void addProgramInfoEntries(cl_icd_dispatch &table);
void addKernelEntries(cl_icd_dispatch &table);
void addKernelArgumentEntries(cl_icd_dispatch &table);
void addLaunchEntries(DispatchTable &table);
void addCommandBufferEntries(DispatchTable &table);
void addGlobalVariableEntries(DispatchTable &table);

template <auto Function> struct Entry;

template <class... Arguments, void (*Function)(Arguments...)> struct Entry<Function> {
  static inline const char *name;

  static cl_int call(Arguments... arguments) noexcept {
    try {
      Function(arguments...);
      return CL_SUCCESS;
    } catch (...) {
      return reportFailure(name);
    }
  }
};

template <class Result, class... Arguments, Result *(*Function)(Arguments...)> struct Entry<Function> {
  static inline const char *name;

  static Result *call(Arguments... arguments, cl_int *statusOut) noexcept {
    Result *result = nullptr;
    cl_int status = CL_SUCCESS;
    try {
      result = Function(arguments...);
    } catch (...) {
      status = reportFailure(name);
    }
    if (statusOut) *statusOut = status;
    return result;
  }
};

#define WEFT_SERVE(table, entry, function) (Entry<function>::name = #entry, (table).entry = Entry<function>::call)

/// For an extension's function whose type Debian's headers lack, or have from an earlier revision.
template <auto Function> void serveByName(DispatchTable &table, const char *name) {
  Entry<Function>::name = name;
  table.extensions[name] = reinterpret_cast<void *>(Entry<Function>::call);
}

#define WEFT_SERVE_EXTENSION(table, entry, function)                                                                   \
  (Entry<function>::name = #entry,                                                                                     \
   (table).extensions[#entry] = reinterpret_cast<void *>(static_cast<entry##_fn>(Entry<function>::call)))

} // namespace weft::opencl
