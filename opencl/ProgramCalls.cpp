// The calls that make and build programs.

#include "abi/Spirv.h"
#include "opencl/Program.h"
#include "support/BuildOptions.h"
#include "weft/Error.h"

namespace weft::opencl {
namespace {

using Notify = void (*)(cl_program, void *);
using Origin = Program::Origin;
using Form = ProgramInput::Form;

void checkDevices(const Context &context, cl_uint count, const cl_device_id *devices) {
  require(!devices == !count, CL_INVALID_VALUE, "the device list and its length disagree");
  for (cl_device_id device : std::span(devices, count)) context.device(device);
}

cl_program createWithSource(cl_context handle, cl_uint count, const char **strings, const size_t *lengths) {
  Context &context = Context::from(handle);
  require(count != 0 && strings, CL_INVALID_VALUE, "there is no source");
  ModuleInput source{ModuleInput::Language::OpenClC};
  for (cl_uint index = 0; index < count; ++index) {
    require(strings[index], CL_INVALID_VALUE, "a string of the source is null");
    std::string_view text =
        lengths && lengths[index] ? std::string_view(strings[index], lengths[index]) : strings[index];
    while (text.ends_with('\0')) text.remove_suffix(1); // Many callers count the terminator.
    source.contents += text;
  }
  return (new Program(context, Origin::Source, {{std::move(source)}}))->handle();
}

cl_program createWithIl(cl_context handle, const void *bytes, size_t size) {
  Context &context = Context::from(handle);
  require(bytes && size != 0, CL_INVALID_VALUE, "there is no module");
  std::string module(static_cast<const char *>(bytes), size);
  // What else is wrong with a module comes out when it is built, where there is a log to say so.
  require(size % 4 == 0 && abi::isSpirvBinary(module), CL_INVALID_VALUE, "this is not a SPIR-V binary");
  return (new Program(context, Origin::Il, {{{.contents = std::move(module)}}}))->handle();
}

/// A binary serves every device, so the first is the one that is kept.
cl_program createWithBinary(cl_context handle, cl_uint count, const cl_device_id *devices, const size_t *lengths,
                            const unsigned char **binaries, cl_int *statuses) {
  Context &context = Context::from(handle);
  require(count != 0 && lengths && binaries, CL_INVALID_VALUE, "there are no binaries");
  checkDevices(context, count, devices);
  std::vector<ProgramInput> inputs;
  cl_int failure = CL_SUCCESS;
  for (cl_uint index = 0; index < count; ++index) {
    cl_int status = CL_INVALID_VALUE;
    if (binaries[index] && lengths[index] != 0) {
      std::optional<ProgramInput> input = fromBinary({reinterpret_cast<const char *>(binaries[index]), lengths[index]});
      status = input ? CL_SUCCESS : CL_INVALID_BINARY;
      if (input) inputs.push_back(std::move(*input));
    }
    if (statuses) statuses[index] = status;
    if (status != CL_SUCCESS) failure = status;
  }
  require(failure == CL_SUCCESS, failure, "a binary is missing, damaged, or not one of Weft's");
  return (new Program(context, Origin::Binary, std::move(inputs.front())))->handle();
}

cl_program createWithBuiltInKernels(cl_context context, cl_uint count, const cl_device_id *devices, const char *) {
  checkDevices(Context::from(context), count, devices);
  throw Refusal(CL_INVALID_VALUE, "the device has no built-in kernels");
}

void setSpecializationConstant(cl_program handle, cl_uint id, size_t size, const void *value) {
  Program &program = Program::from(handle);
  require(program.origin == Origin::Il, CL_INVALID_PROGRAM, "the program is not from SPIR-V");
  require(value, CL_INVALID_VALUE, "the value is null");
  program.specialize(id, {static_cast<const std::byte *>(value), size});
}

/// The arguments that building, compiling and linking have in common. All three finish before they return.
struct Request {
  Request(const Context &context, cl_uint deviceCount, const cl_device_id *devices, const char *options, Notify notify,
          void *userData)
      : options(options ? options : ""), notify(notify), userData(userData) {
    require(notify || !userData, CL_INVALID_VALUE, "there is user data but no callback");
    checkDevices(context, deviceCount, devices);
  }

  void carryOut(Program &program, Form form, cl_int forBadOptions, cl_int forFailure,
                const FileContents &headers = {}) const {
    const Program::Build build = program.build(form, options, headers);
    if (notify) notify(program.handle(), userData);
    if (build.status != CL_BUILD_SUCCESS) throw Refusal(build.hasBadOptions ? forBadOptions : forFailure, build.log);
  }

  std::string options;
  Notify notify;
  void *userData;
};

void buildProgram(cl_program handle, cl_uint deviceCount, const cl_device_id *devices, const char *options,
                  Notify notify, void *userData) {
  Program &program = Program::from(handle);
  const Request request(*program.context, deviceCount, devices, options, notify, userData);
  require(program.origin != Origin::Link, CL_INVALID_OPERATION, "the program was made by linking");
  request.carryOut(program, Form::Executable, CL_INVALID_BUILD_OPTIONS, CL_BUILD_PROGRAM_FAILURE);
}

/// Of two headers with one name, the first counts.
FileContents readHeaders(cl_uint count, const cl_program *programs, const char **names) {
  require(!programs == !count && !names == !count, CL_INVALID_VALUE, "the headers and their number disagree");
  FileContents headers;
  for (cl_uint index = 0; index < count; ++index) {
    const Program &header = Program::from(programs[index]);
    require(header.origin == Origin::Source, CL_INVALID_OPERATION, "a header has no source");
    require(names[index], CL_INVALID_VALUE, "a header's name is null");
    headers.try_emplace(names[index], header.input.modules.front().contents);
  }
  return headers;
}

void compileProgram(cl_program handle, cl_uint deviceCount, const cl_device_id *devices, const char *options,
                    cl_uint headerCount, const cl_program *headers, const char **names, Notify notify, void *userData) {
  Program &program = Program::from(handle);
  const Request request(*program.context, deviceCount, devices, options, notify, userData);
  require(program.origin == Origin::Source || program.origin == Origin::Il, CL_INVALID_OPERATION,
          "the program has neither source nor SPIR-V");
  request.carryOut(program, Form::Object, CL_INVALID_COMPILER_OPTIONS, CL_COMPILE_PROGRAM_FAILURE,
                   readHeaders(headerCount, headers, names));
}

ProgramInput join(cl_uint count, const cl_program *programs) {
  require(count != 0 && programs, CL_INVALID_VALUE, "there is nothing to link");
  ProgramInput joined;
  for (cl_program program : std::span(programs, count)) {
    const std::shared_ptr<const ProgramInput> part = Program::from(program).lastBuild().binary;
    require(part && part->form != Form::Executable, CL_INVALID_OPERATION, "an input is neither object nor library");
    joined.modules.insert(joined.modules.end(), part->modules.begin(), part->modules.end());
  }
  return joined;
}

Form formOfLink(const std::string &options) {
  try {
    return parseLinkerOptions(options).createsLibrary ? Form::Library : Form::Executable;
  } catch (const Error &error) {
    throw Refusal(CL_INVALID_LINKER_OPTIONS, error.what());
  }
}

/// Unlike any other call, this returns an object when it fails, for the sake of the log.
cl_program linkProgram(cl_context contextHandle, cl_uint deviceCount, const cl_device_id *devices, const char *options,
                       cl_uint inputCount, const cl_program *inputs, Notify notify, void *userData,
                       cl_int *statusOut) noexcept {
  cl_program result = nullptr;
  cl_int status = CL_SUCCESS;
  try {
    Context &context = Context::from(contextHandle);
    const Request request(context, deviceCount, devices, options, notify, userData);
    const Form form = formOfLink(request.options);
    result = (new Program(context, Origin::Link, join(inputCount, inputs)))->handle();
    request.carryOut(Program::from(result), form, CL_LINK_PROGRAM_FAILURE, CL_LINK_PROGRAM_FAILURE);
  } catch (...) {
    status = reportFailure("clLinkProgram");
  }
  if (statusOut) *statusOut = status;
  return result;
}

/// The compiler is part of the library.
void unloadCompiler() {}

} // namespace

void addProgramEntries(cl_icd_dispatch &table) {
  WEFT_SERVE(table, clCreateProgramWithSource, createWithSource);
  WEFT_SERVE(table, clCreateProgramWithIL, createWithIl);
  WEFT_SERVE(table, clCreateProgramWithBinary, createWithBinary);
  WEFT_SERVE(table, clCreateProgramWithBuiltInKernels, createWithBuiltInKernels);
  WEFT_SERVE(table, clRetainProgram, Program::retain);
  WEFT_SERVE(table, clReleaseProgram, Program::release);
  WEFT_SERVE(table, clSetProgramSpecializationConstant, setSpecializationConstant);
  WEFT_SERVE(table, clBuildProgram, buildProgram);
  WEFT_SERVE(table, clCompileProgram, compileProgram);
  table.clLinkProgram = linkProgram;
  WEFT_SERVE(table, clUnloadCompiler, unloadCompiler);
}

} // namespace weft::opencl
