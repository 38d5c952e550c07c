#include "opencl/Program.h"

#include "opencl/Answer.h"
#include "opencl/Device.h"

namespace weft::opencl {
namespace {

using Notify = void (*)(cl_program, void *);

cl_program createProgramWithIl(cl_context handle, const void *bytes, size_t size) {
  Context &context = Context::from(handle);
  require(bytes && size != 0, CL_INVALID_VALUE, "there is no module");
  std::string module(static_cast<const char *>(bytes), size);
  // What else is wrong with a module comes out when it is built, where there is a log to say so.
  require(size % 4 == 0 && (module.starts_with("\x03\x02\x23\x07") || module.starts_with("\x07\x23\x02\x03")),
          CL_INVALID_VALUE, "this is not a SPIR-V binary");
  return (new Program(context, std::move(module)))->handle();
}

void buildProgram(cl_program handle, cl_uint deviceCount, const cl_device_id *devices, const char *options,
                  Notify notify, void *userData) {
  Program &program = Program::from(handle);
  require(!devices == !deviceCount, CL_INVALID_VALUE, "the device list and its length disagree");
  require(notify || !userData, CL_INVALID_VALUE, "there is user data but no callback");
  for (cl_device_id device : std::span(devices, deviceCount)) Device::from(device);
  require(program.kernelCount == 0, CL_INVALID_OPERATION, "the program has kernel objects");

  const Program::Build build = program.build(options ? options : "");
  if (notify) notify(handle, userData);
  if (build.status != CL_BUILD_SUCCESS) throw Refusal(CL_BUILD_PROGRAM_FAILURE, build.log);
}

std::string kernelNames(const runtime::Program &executable) {
  std::string names;
  for (const abi::KernelInfo &kernel : executable.info().kernels) names += (names.empty() ? "" : ";") + kernel.name;
  return names;
}

void getProgramInfo(cl_program handle, cl_program_info query, size_t capacity, void *place, size_t *size) {
  const Program &program = Program::from(handle);
  const Answer answer{capacity, place, size};
  switch (query) {
  case CL_PROGRAM_REFERENCE_COUNT: return answer.value<cl_uint>(program.referenceCount());
  case CL_PROGRAM_CONTEXT: return answer.value<cl_context>(program.context->handle());
  case CL_PROGRAM_NUM_DEVICES: return answer.value<cl_uint>(1);
  case CL_PROGRAM_DEVICES: return answer.value<cl_device_id>(Device::get().handle());
  case CL_PROGRAM_SOURCE: return answer.text("");
  case CL_PROGRAM_IL: return answer.bytes(std::as_bytes(std::span(program.module)));
  case CL_PROGRAM_BINARY_SIZES: return answer.value<size_t>(0);
  case CL_PROGRAM_NUM_KERNELS: return answer.value<size_t>(program.executable()->info().kernels.size());
  case CL_PROGRAM_KERNEL_NAMES: return answer.text(kernelNames(*program.executable()));
  case CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT:
  case CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT: return answer.value<cl_bool>(CL_FALSE);
  default: Answer::unknown(query);
  }
}

void getBuildInfo(cl_program handle, cl_device_id device, cl_program_build_info query, size_t capacity, void *place,
                  size_t *size) {
  const Program::Build build = Program::from(handle).lastBuild();
  Device::from(device);
  const Answer answer{capacity, place, size};
  switch (query) {
  case CL_PROGRAM_BUILD_STATUS: return answer.value<cl_build_status>(build.status);
  case CL_PROGRAM_BUILD_OPTIONS: return answer.text(build.options);
  case CL_PROGRAM_BUILD_LOG: return answer.text(build.log);
  case CL_PROGRAM_BINARY_TYPE:
    return answer.value<cl_program_binary_type>(build.executable ? CL_PROGRAM_BINARY_TYPE_EXECUTABLE
                                                                 : CL_PROGRAM_BINARY_TYPE_NONE);
  case CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE: return answer.value<size_t>(0);
  default: Answer::unknown(query);
  }
}

} // namespace

Program::Build Program::lastBuild() const {
  const std::lock_guard lock(mutex);
  return built;
}

std::shared_ptr<runtime::Program> Program::executable() const {
  const std::lock_guard lock(mutex);
  require(built.executable != nullptr, CL_INVALID_PROGRAM_EXECUTABLE, "the program has not been built");
  return built.executable;
}

Program::Build Program::build(std::string options) {
  Build result{.status = CL_BUILD_SUCCESS, .options = std::move(options)};
  try {
    const std::array<std::string_view, 1> modules{module};
    result.executable = std::make_shared<runtime::Program>(modules, std::map<uint32_t, uint64_t>());
  } catch (const Error &error) {
    result.status = CL_BUILD_ERROR;
    result.log = error.what();
  }
  const std::lock_guard lock(mutex);
  return built = result;
}

void addProgramEntries(cl_icd_dispatch &table) {
  WEFT_SERVE(table, clCreateProgramWithIL, createProgramWithIl);
  WEFT_SERVE(table, clRetainProgram, Program::retain);
  WEFT_SERVE(table, clReleaseProgram, Program::release);
  WEFT_SERVE(table, clBuildProgram, buildProgram);
  WEFT_SERVE(table, clGetProgramInfo, getProgramInfo);
  WEFT_SERVE(table, clGetProgramBuildInfo, getBuildInfo);
}

} // namespace weft::opencl
