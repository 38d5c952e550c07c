// cl_intel_global_variable_access, on which SYCL's `device_global` rests: the host reaches a program-scope variable by
// the name that the module gives it for that purpose.

#include "opencl/Program.h"
#include "opencl/Queue.h"
#include "opencl/Region.h"

namespace weft::opencl {
namespace {

/// The memory keeps the program's variables alive.
runtime::Memory variableOf(Program &program, const char *name) {
  require(name, CL_INVALID_VALUE, "the name is null");
  const std::shared_ptr<runtime::Program> executable = program.executable();
  const std::optional<std::span<std::byte>> bytes = executable->translation().findVariable(name);
  if (!bytes) throw Refusal(CL_INVALID_ARG_VALUE, "the program gives the host no variable '" + std::string(name) + "'");
  return runtime::Memory::borrow(bytes->data(), bytes->size()).withLastAction([executable] {});
}

template <cl_command_type Type, class Pointer>
void transfer(const Submission &submission, cl_program handle, const char *name, cl_bool isBlocking, size_t size,
              size_t offset, Pointer host) {
  Program &program = Program::from(handle);
  requireSameContext(submission.queue, program);
  const runtime::Box part = rowOf(variableOf(program, name), offset, size), onHost = rowOf(hostMemory(host), 0, size);
  if (Type == CL_COMMAND_READ_BUFFER) return submission.copy(Type, onHost, part, isBlocking);
  submission.copy(Type, part, onHost, isBlocking);
}

void getPointer(cl_device_id device, cl_program handle, const char *name, size_t *size, void **pointer) {
  Program &program = Program::from(handle);
  program.context->device(device);
  const runtime::Memory variable = variableOf(program, name);
  require(pointer, CL_INVALID_VALUE, "there is nowhere to put the answer");
  *pointer = variable.data();
  if (size) *size = variable.size();
}

} // namespace

void addGlobalVariableEntries(DispatchTable &table) {
  // The extension has no published specification, and so no known types of command.
  constexpr auto read = transfer<CL_COMMAND_READ_BUFFER, void *>;
  constexpr auto write = transfer<CL_COMMAND_WRITE_BUFFER, const void *>;
  serveByName<Command<read>::enqueue>(table, "clEnqueueReadGlobalVariableINTEL");
  serveByName<Command<write>::enqueue>(table, "clEnqueueWriteGlobalVariableINTEL");
  serveByName<getPointer>(table, "clGetDeviceGlobalVariablePointerINTEL");
}

} // namespace weft::opencl
