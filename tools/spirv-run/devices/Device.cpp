#include "devices/Device.h"

#include "Text.h"
#include "devices/OpenClInstance.h"
#include "devices/WeftInstance.h"

#include <algorithm>

namespace spirv_run {
namespace {

std::vector<Device> ownDevices() {
  const weft::DeviceInfo info = weft::deviceInfo();
  const std::string driver = std::string("Weft ") + weft::version();
  return {{"weft", info.cpu + " with " + std::to_string(info.vectorBits) + "-bit vectors", driver, info.threads},
          {"scalar", info.cpu + ", one work-item at a time", driver, info.threads}};
}

/// What `clGetPlatformIDs` or `clGetDeviceIDs` lists. It is an error to both that there are none.
template <class Handle> std::vector<Handle> list(auto function, auto... arguments) {
  cl_uint count = 0;
  if (function.unchecked(arguments..., 0, nullptr, &count) != CL_SUCCESS || count == 0) return {};
  std::vector<Handle> handles(count);
  function(arguments..., count, handles.data(), nullptr);
  return handles;
}

/// A driver's suffix for extensions is the one short name that it has: POCL, INTEL, NV, AMD.
void addDevicesOf(cl_platform_id platform, std::vector<Device> &devices) {
  const auto ofPlatform = OPENCL(clGetPlatformInfo);
  const auto ofDevice = OPENCL(clGetDeviceInfo);
  std::string stem = lowerCase(ofPlatform.text(platform, CL_PLATFORM_ICD_SUFFIX_KHR));
  if (stem == "weft") stem = weftThroughOpenCl;
  if (stem.empty()) stem = "opencl";
  for (cl_device_id id : list<cl_device_id>(OPENCL(clGetDeviceIDs), platform, CL_DEVICE_TYPE_ALL)) {
    std::string name = stem;
    for (unsigned number = 2; std::ranges::contains(devices, name, &Device::name); ++number)
      name = stem + '-' + std::to_string(number);
    std::string description = ofDevice.text(id, CL_DEVICE_NAME);
    description.erase(description.find_last_not_of(' ') + 1);
    devices.push_back(
        {.name = name,
         .description = description,
         .driver = ofPlatform.text(platform, CL_PLATFORM_NAME) + ' ' + ofDevice.text(id, CL_DRIVER_VERSION),
         .threads = ofDevice.value<cl_uint>(id, CL_DEVICE_MAX_COMPUTE_UNITS),
         .isCpu = (ofDevice.value<cl_device_type>(id, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU) != 0,
         .takesSpirv = !ofDevice.text(id, CL_DEVICE_IL_VERSION).empty(),
         .id = id});
  }
}

} // namespace

std::vector<Device> allDevices() {
  std::vector<Device> devices = ownDevices();
  if (opencl::hasLoader())
    for (cl_platform_id platform : list<cl_platform_id>(OPENCL(clGetPlatformIDs))) addDevicesOf(platform, devices);
  return devices;
}

Device findDevice(const std::string &name) {
  const std::string wanted = lowerCase(name);
  for (const Device &device : ownDevices())
    if (device.name == wanted) return device;

  const std::vector<Device> devices = allDevices();
  std::vector<Device> fitting;
  for (const Device &device : devices) {
    if (device.name == wanted) return device;
    if (lowerCase(device.description + ' ' + device.driver).contains(wanted)) fitting.push_back(device);
  }
  const auto names = [](const auto &some) { return join(some, ", ", [](const Device &each) { return each.name; }); };
  if (fitting.empty()) refuse("there is no device " + inQuotes(name) + ", only " + names(devices));
  if (fitting.size() > 1) refuse(inQuotes(name) + " fits several devices: " + names(fitting));
  return fitting.front();
}

Device findDevice(const Command &command) {
  Device device = findDevice(command.device);
  if (device.id && command.width != 0) refuse("--width is for the device 'weft', not " + inQuotes(device.name));
  return device;
}

std::unique_ptr<Instance> instantiate(const Device &device, const Invocation &invocation) {
  return device.id ? instantiateOnOpenCl(invocation, device) : instantiateOnWeft(invocation, device.name == "scalar");
}

} // namespace spirv_run
