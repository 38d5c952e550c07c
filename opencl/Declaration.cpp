#include "opencl/Declaration.h"

namespace weft::opencl {
namespace {

const abi::KernelDeclaration *declarationOf(const runtime::Kernel &kernel) {
  return kernel.program->translation().declarationOf(kernel.info);
}

bool asksForArgumentInfo(const ModuleInput &module) { return module.options.contains("-cl-kernel-arg-info"); }

cl_kernel_arg_address_qualifier addressQualifier(abi::Parameter::Kind kind) {
  using enum abi::Parameter::Kind;
  switch (kind) {
  case Global:
  case Image: return CL_KERNEL_ARG_ADDRESS_GLOBAL;
  case Constant: return CL_KERNEL_ARG_ADDRESS_CONSTANT;
  case Local: return CL_KERNEL_ARG_ADDRESS_LOCAL;
  case Value:
  case Sampler: break;
  }
  return CL_KERNEL_ARG_ADDRESS_PRIVATE;
}

constexpr std::pair<std::string_view, cl_uint> keywords[] = {
    {"none", CL_KERNEL_ARG_ACCESS_NONE},
    {"read_only", CL_KERNEL_ARG_ACCESS_READ_ONLY},
    {"write_only", CL_KERNEL_ARG_ACCESS_WRITE_ONLY},
    {"read_write", CL_KERNEL_ARG_ACCESS_READ_WRITE},
    {"const", CL_KERNEL_ARG_TYPE_CONST},
    {"restrict", CL_KERNEL_ARG_TYPE_RESTRICT},
    {"volatile", CL_KERNEL_ARG_TYPE_VOLATILE},
};

cl_uint valueOf(std::string_view words) {
  cl_uint bits = 0;
  for (const auto &[keyword, value] : keywords)
    if (words.contains(keyword)) bits |= value;
  return bits;
}

} // namespace

std::string attributesOf(const runtime::Kernel &kernel) {
  const abi::KernelDeclaration *declaration = declarationOf(kernel);
  return declaration ? declaration->attributes : "";
}

void answerAboutParameter(const runtime::Kernel &kernel, cl_uint index, cl_kernel_arg_info query,
                          const Answer &answer) {
  require(index < kernel.info.parameters.size(), CL_INVALID_ARG_INDEX, "the kernel has no such parameter");
  const abi::KernelDeclaration *declaration = declarationOf(kernel);
  if (!declaration || std::ranges::none_of(kernel.program->translation().input().modules, asksForArgumentInfo))
    throw Refusal(CL_KERNEL_ARG_INFO_NOT_AVAILABLE, "the kernel was not built from source with -cl-kernel-arg-info");
  const abi::Parameter &parameter = kernel.info.parameters[index];
  const abi::ParameterDeclaration &declared = declaration->parameters[index];
  switch (query) {
  case CL_KERNEL_ARG_NAME: return answer.text(parameter.name);
  case CL_KERNEL_ARG_TYPE_NAME: return answer.text(declared.typeName);
  case CL_KERNEL_ARG_TYPE_QUALIFIER: return answer.value<cl_kernel_arg_type_qualifier>(valueOf(declared.qualifiers));
  case CL_KERNEL_ARG_ACCESS_QUALIFIER: return answer.value<cl_kernel_arg_access_qualifier>(valueOf(declared.access));
  case CL_KERNEL_ARG_ADDRESS_QUALIFIER:
    return answer.value<cl_kernel_arg_address_qualifier>(addressQualifier(parameter.kind));
  default: Answer::unknown(query);
  }
}

void checkUniformGroups(const runtime::Kernel &kernel, const runtime::Range &range) {
  const abi::KernelDeclaration *declaration = declarationOf(kernel);
  const std::optional<abi::Size3> &localSize = runtime::statedLocalSize(range, kernel.info);
  if (!declaration || !declaration->requiresUniformGroups || !localSize) return;
  require(
      std::ranges::equal(range.globalSize, *localSize, [](uint64_t all, uint64_t group) { return all % group == 0; }),
      CL_INVALID_WORK_GROUP_SIZE, "the local size must divide the global size, as the kernel was compiled");
}

} // namespace weft::opencl
