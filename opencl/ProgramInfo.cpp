// What a program says of itself and of its last build.

#include "opencl/Answer.h"
#include "opencl/Program.h"

namespace weft::opencl {
namespace {

using Origin = Program::Origin;
using Form = ProgramInput::Form;

std::string kernelNames(const runtime::Program &executable) {
  std::string names;
  for (const abi::KernelInfo &kernel : executable.info().kernels) names += (names.empty() ? "" : ";") + kernel.name;
  return names;
}

std::string binaryOf(const Program &program) {
  const std::shared_ptr<const ProgramInput> binary = program.lastBuild().binary;
  return binary ? toBinary(*binary) : "";
}

/// The caller's array holds, for each device, where to put the binary, or null.
void answerBinaries(const Program &program, const Answer &answer) {
  const size_t count = program.context->devices.size(), size = count * sizeof(char *);
  if (answer.sizeOut) *answer.sizeOut = size;
  if (!answer.place) return;
  require(answer.capacity >= size, CL_INVALID_VALUE, "there is not a pointer for each device");
  const std::string binary = binaryOf(program);
  for (char *place : std::span(static_cast<char **>(answer.place), count))
    if (place) std::ranges::copy(binary, place);
}

void getProgramInfo(cl_program handle, cl_program_info query, size_t capacity, void *place, size_t *size) {
  Program &program = Program::from(handle);
  const Answer answer{capacity, place, size};
  const auto given = [&](Origin as) { return program.origin == as ? program.input.modules.front().contents : ""; };
  switch (query) {
  case CL_PROGRAM_REFERENCE_COUNT: return answer.value<cl_uint>(program.referenceCount());
  case CL_PROGRAM_CONTEXT: return answer.value<cl_context>(program.context->handle());
  case CL_PROGRAM_NUM_DEVICES: return answer.value<cl_uint>(program.context->devices.size());
  case CL_PROGRAM_DEVICES: return answer.list<cl_device_id>(program.context->deviceHandles());
  case CL_PROGRAM_SOURCE: return answer.text(given(Origin::Source));
  case CL_PROGRAM_IL: return answer.bytes(std::as_bytes(std::span<const char>(given(Origin::Il))));
  case CL_PROGRAM_BINARY_SIZES:
    return answer.list<size_t>(std::vector<size_t>(program.context->devices.size(), binaryOf(program).size()));
  case CL_PROGRAM_BINARIES: return answerBinaries(program, answer);
  case CL_PROGRAM_NUM_KERNELS: return answer.value<size_t>(program.executable()->info().kernels.size());
  case CL_PROGRAM_KERNEL_NAMES: return answer.text(kernelNames(*program.executable()));
  case CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT:
  case CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT: return answer.value<cl_bool>(CL_FALSE);
  default: Answer::unknown(query);
  }
}

cl_program_binary_type binaryType(const ProgramInput *binary) {
  if (!binary) return CL_PROGRAM_BINARY_TYPE_NONE;
  switch (binary->form) {
  case Form::Object: return CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT;
  case Form::Library: return CL_PROGRAM_BINARY_TYPE_LIBRARY;
  case Form::Executable: break;
  }
  return CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
}

void getBuildInfo(cl_program handle, cl_device_id device, cl_program_build_info query, size_t capacity, void *place,
                  size_t *size) {
  const Program &program = Program::from(handle);
  const Program::Build build = program.lastBuild();
  program.context->device(device);
  const Answer answer{capacity, place, size};
  switch (query) {
  case CL_PROGRAM_BUILD_STATUS: return answer.value<cl_build_status>(build.status);
  case CL_PROGRAM_BUILD_OPTIONS: return answer.text(build.options);
  case CL_PROGRAM_BUILD_LOG: return answer.text(build.log);
  case CL_PROGRAM_BINARY_TYPE: return answer.value<cl_program_binary_type>(binaryType(build.binary.get()));
  case CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE:
    return answer.value<size_t>(build.executable ? build.executable->translation().variableBytes() : 0);
  default: Answer::unknown(query);
  }
}

} // namespace

void addProgramInfoEntries(cl_icd_dispatch &table) {
  WEFT_SERVE(table, clGetProgramInfo, getProgramInfo);
  WEFT_SERVE(table, clGetProgramBuildInfo, getBuildInfo);
}

} // namespace weft::opencl
