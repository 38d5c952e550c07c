#include "devices/OpenClProgram.h"

#include "Files.h"
#include "Module.h"
#include "Text.h"

namespace spirv_run {
namespace {

using Program = opencl::Owned<cl_program>;

Program createProgram(const std::string &path, cl_context context) {
  const std::string contents = readFile(path);
  if (weft::Source::isNamedBy(path)) {
    const char *text = contents.c_str();
    return OPENCL(clCreateProgramWithSource).create(OPENCL(clReleaseProgram), context, 1, &text, nullptr);
  }

  if (!contents.contains('\0'))
    refuse(inQuotes(path) + " is assembly text, but OpenCL takes only binaries, such as spirv-as makes");
  return OPENCL(clCreateProgramWithIL).create(OPENCL(clReleaseProgram), context, contents.data(), contents.size());
}

/// The ids belong to the program as a whole, so each need only be in one of the modules.
void specialize(const std::vector<Program> &modules, const Invocation &invocation) {
  for (const auto &[id, value] : parseConstants(invocation.command, invocation.program.info())) {
    const auto set = OPENCL(clSetProgramSpecializationConstant);
    cl_int status = CL_INVALID_SPEC_ID;
    for (const Program &module : modules)
      if (const cl_int own = set.unchecked(module.get(), id, value.size, &value.bits); own != CL_INVALID_SPEC_ID)
        status = own;
    opencl::check(status, set.name);
  }
}

/// A driver gets the source as text, so it has to be told where the includes are.
std::string optionsFor(const std::string &path, const Command &command) {
  if (!weft::Source::isNamedBy(path)) return {};
  const std::string folder = std::filesystem::absolute(path).parent_path();
  const bool hasSpaces = folder.contains(' ');
  return command.buildOptions + " -cl-kernel-arg-info -I " + (hasSpaces ? '"' + folder + '"' : folder);
}

void checkBuild(cl_int status, cl_program program, cl_device_id device) {
  if (status == CL_SUCCESS) return;
  const std::string log = program ? OPENCL(clGetProgramBuildInfo).text(program, device, CL_PROGRAM_BUILD_LOG) : "";
  throw weft::Error(weft::Error::Kind::InvalidModule, "the build failed with " + std::to_string(status) + '\n' + log);
}

} // namespace

Program buildProgram(const Invocation &invocation, cl_context context, cl_device_id device) {
  const std::vector<std::string> paths = modulePaths(invocation.command);
  if (!weft::Source::isNamedBy(paths[0]) && OPENCL(clGetDeviceInfo).text(device, CL_DEVICE_IL_VERSION).empty())
    throw weft::Error(weft::Error::Kind::Unsupported, "the device takes OpenCL C, but no SPIR-V");
  std::vector<Program> modules;
  modules.reserve(paths.size());
  for (const std::string &path : paths) modules.push_back(createProgram(path, context));
  specialize(modules, invocation);

  std::vector<cl_program> compiled;
  for (size_t index = 0; index < modules.size(); ++index) {
    cl_program module = compiled.emplace_back(modules[index].get());
    const std::string options = optionsFor(paths[index], invocation.command);
    checkBuild(modules.size() == 1
                   ? OPENCL(clBuildProgram).unchecked(module, 1, &device, options.c_str(), nullptr, nullptr)
                   : OPENCL(clCompileProgram)
                         .unchecked(module, 1, &device, options.c_str(), 0, nullptr, nullptr, nullptr, nullptr),
               module, device);
  }
  if (modules.size() == 1) return modules[0];

  cl_int status = CL_SUCCESS;
  cl_program linked =
      OPENCL(clLinkProgram)
          .unchecked(context, 1, &device, "", compiled.size(), compiled.data(), nullptr, nullptr, &status);
  checkBuild(status, linked, device);
  return {linked, OPENCL(clReleaseProgram).unchecked};
}

} // namespace spirv_run
