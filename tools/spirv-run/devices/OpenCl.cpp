#include "devices/OpenCl.h"

#include "Status.h"

#include <dlfcn.h>
#include <map>

namespace spirv_run::opencl {
namespace {

void *loader() {
  static void *const library = dlopen("libOpenCL.so.1", RTLD_NOW);
  return library;
}

/// The errors that a wrong command or a driver's limits can cause.
const std::map<cl_int, std::string> meanings{
    {CL_DEVICE_NOT_AVAILABLE, "the device is not available"},
    {CL_MEM_OBJECT_ALLOCATION_FAILURE, "there is no memory for a buffer"},
    {CL_OUT_OF_RESOURCES, "out of resources"},
    {CL_OUT_OF_HOST_MEMORY, "out of memory"},
    {CL_IMAGE_FORMAT_NOT_SUPPORTED, "the image format is not supported"},
    {CL_INVALID_VALUE, "a value is not supported"},
    {CL_INVALID_IMAGE_SIZE, "the image is too large"},
    {CL_INVALID_ARG_VALUE, "the argument is not of the kind that the kernel takes"},
    {CL_INVALID_ARG_SIZE, "the argument is not of the size that the kernel takes"},
    {CL_INVALID_WORK_GROUP_SIZE,
     "the local size is too large, does not divide the global size, or is not the required"},
    {CL_INVALID_WORK_ITEM_SIZE, "the local size is too large in one dimension"},
    {CL_INVALID_OPERATION, "the device does not support this"},
    {CL_INVALID_BUFFER_SIZE, "the buffer is empty or too large"},
    {CL_INVALID_GLOBAL_WORK_SIZE, "the global size is zero or too large"},
};

} // namespace

bool hasLoader() { return loader() != nullptr; }

void *findAddress(const char *name) {
  void *address = hasLoader() ? dlsym(loader(), name) : nullptr;
  if (!address) refuse(std::string("the OpenCL loader, libOpenCL.so.1, has no ") + name);
  return address;
}

void check(cl_int status, const char *function) {
  if (status == CL_SUCCESS) return;
  const std::string fact = function + (" returned " + std::to_string(status));
  throw weft::Error(weft::Error::Kind::LaunchFailed,
                    meanings.contains(status) ? meanings.at(status) + " (" + fact + ')' : fact);
}

} // namespace spirv_run::opencl
