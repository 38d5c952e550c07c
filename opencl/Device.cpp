// How devices are found, and how they are divided.

#include "opencl/Device.h"

#include "opencl/Platform.h"
#include "runtime/Resources.h"

#include <numeric>

namespace weft::opencl {
namespace {

void getDeviceIds(cl_platform_id platform, cl_device_type type, cl_uint capacity, cl_device_id *devices,
                  cl_uint *count) {
  if (platform) Platform::from(platform);
  require(devices ? capacity != 0 : count != nullptr, CL_INVALID_VALUE, "there is nowhere to put the answer");
  if (count) *count = 0;
  Device &device = Device::ofType(type);
  if (devices) *devices = device.handle();
  if (count) *count = 1;
}

// The application's references to the root device are not counted.

void retainDevice(cl_device_id device) {
  if (Device::from(device).parent) Device::retain(device);
}

void releaseDevice(cl_device_id device) {
  if (Device::from(device).parent) Device::release(device);
}

/// The compute units of each part. Moves `property` to the zero that ends the list.
std::vector<unsigned> readPartition(const cl_device_partition_property *&property, unsigned available) {
  std::vector<unsigned> parts;
  const auto readUnits = [&](cl_int statusIfTooMany) {
    const cl_device_partition_property units = *property++;
    require(units > 0 && units <= available, statusIfTooMany, "a sub-device cannot have this many compute units");
    return static_cast<unsigned>(units);
  };
  const cl_device_partition_property scheme = property ? *property++ : 0;
  if (scheme == CL_DEVICE_PARTITION_EQUALLY) {
    const unsigned units = readUnits(*property > 0 ? CL_INVALID_DEVICE_PARTITION_COUNT : CL_INVALID_VALUE);
    require(units < available, CL_DEVICE_PARTITION_FAILED, "the parts would be no smaller than the device");
    parts.assign(available / units, units);
  } else {
    require(scheme == CL_DEVICE_PARTITION_BY_COUNTS, CL_INVALID_VALUE, "devices are divided equally or by counts");
    while (*property != CL_DEVICE_PARTITION_BY_COUNTS_LIST_END)
      parts.push_back(readUnits(CL_INVALID_DEVICE_PARTITION_COUNT));
    ++property;
    require(!parts.empty() && std::reduce(parts.begin(), parts.end(), size_t()) <= available,
            CL_INVALID_DEVICE_PARTITION_COUNT, "there are no counts, or they add up to more than the device has");
  }
  require(*property == 0, CL_INVALID_VALUE, "a device is divided in one way at a time");
  return parts;
}

void createSubDevices(cl_device_id handle, const cl_device_partition_property *properties, cl_uint capacity,
                      cl_device_id *devices, cl_uint *count) {
  Device &parent = Device::from(handle);
  const cl_device_partition_property *last = properties;
  const std::vector<unsigned> parts = readPartition(last, parent.computeUnits());
  require(!devices || capacity >= parts.size(), CL_INVALID_VALUE, "there is no room for all the sub-devices");
  for (size_t index = 0; devices && index < parts.size(); ++index)
    devices[index] = (new Device(parent, parts[index], {properties, last + 1}))->handle();
  if (count) *count = parts.size();
}

} // namespace

Device &Device::get() {
  static auto *const device = new Device();
  return *device;
}

Device &Device::ofType(cl_device_type type) {
  constexpr cl_device_type ours = CL_DEVICE_TYPE_DEFAULT | CL_DEVICE_TYPE_CPU;
  constexpr cl_device_type known = ours | CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_ACCELERATOR | CL_DEVICE_TYPE_CUSTOM;
  require(type == CL_DEVICE_TYPE_ALL || (type != 0 && !(type & ~known)), CL_INVALID_DEVICE_TYPE, "no such device type");
  require(type & ours, CL_DEVICE_NOT_FOUND, "Weft's only device is a CPU");
  return get();
}

cl_ulong Device::largestAllocation() { return runtime::memoryBytes() / 2; }

void Device::checkAllocationSize(size_t size) {
  require(size != 0 && size <= largestAllocation(), CL_INVALID_BUFFER_SIZE, "the size is zero or too large");
}

unsigned Device::computeUnits() const { return parent ? threads : runtime::threadCount(); }

void addDeviceEntries(cl_icd_dispatch &table) {
  WEFT_SERVE(table, clGetDeviceIDs, getDeviceIds);
  WEFT_SERVE(table, clCreateSubDevices, createSubDevices);
  WEFT_SERVE(table, clRetainDevice, retainDevice);
  WEFT_SERVE(table, clReleaseDevice, releaseDevice);
}

} // namespace weft::opencl
