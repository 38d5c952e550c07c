#include "runtime/api/Types.h"

#include "jit/Program.h"
#include "runtime/Resources.h"

#include <algorithm>

namespace weft {

std::string Type::name() const {
  if (kind == Kind::Unknown) return "void";
  const std::string scalar = kind == Kind::Bool ? "bool" : (kind == Kind::Float ? 'f' : 'i') + std::to_string(bits);
  return components == 1 ? scalar : std::to_string(components) + 'x' + scalar;
}

DeviceInfo deviceInfo() {
  const jit::HostInfo host = jit::hostInfo();
  return {host.name, runtime::threadCount(), host.vectorBits, host.subGroupSize};
}

const char *version() { return WEFT_VERSION; }

namespace api {
namespace {

// The public enumerations list the same things in the same order.
static_assert(int(Type::Kind::Float) == int(abi::ValueType::Kind::Float));
static_assert(int(Parameter::Kind::Sampler) == int(abi::Parameter::Kind::Sampler));

Type describe(const abi::ValueType &type) { return {static_cast<Type::Kind>(type.kind), type.bits, type.components}; }

Signature describe(const abi::KernelInfo &kernel) {
  Signature signature{.name = kernel.name,
                      .localVariableBytes = kernel.localVariableBytes,
                      .requiredSubGroupSize = kernel.requiredSubGroupSize};
  if (const auto &size = kernel.requiredLocalSize) signature.requiredLocalSize = {(*size)[0], (*size)[1], (*size)[2]};
  for (const abi::Parameter &parameter : kernel.parameters)
    signature.parameters.push_back({parameter.name, static_cast<Parameter::Kind>(parameter.kind),
                                    describe(parameter.type), parameter.readOnly, parameter.size});
  return signature;
}

} // namespace

ProgramInfo describe(const abi::ModuleInfo &module) {
  ProgramInfo info{.capabilities = module.capabilities, .extensions = module.extensions};
  for (const abi::KernelInfo &kernel : module.kernels) info.kernels.push_back(describe(kernel));
  for (const abi::SpecializationConstant &constant : module.specializationConstants)
    info.specializationConstants.push_back({constant.id, constant.name, describe(constant.type), constant.defaultBits});
  return info;
}

abi::Size3 padded(const Size &size, uint64_t filler) {
  const auto at = [&](unsigned dimension) { return dimension < size.dimensions ? size.values[dimension] : filler; };
  return {at(0), at(1), at(2)};
}

runtime::Range convert(const Range &range) {
  runtime::Range result{std::max(range.global.dimensions, 1U), padded(range.global, 1), padded(range.offset, 0)};
  if (range.local.dimensions != 0) result.localSize = padded(range.local, 1);
  for (unsigned unused = result.dimensions; range.global.dimensions != 0 && unused < 3; ++unused) {
    if (result.globalOffset[unused] != 0) refuse("the offset has more dimensions than the global size");
    if (result.localSize && (*result.localSize)[unused] != 1)
      refuse("the local size has more dimensions than the global size");
  }
  return result;
}

runtime::Range rangeOfLaunch(const runtime::Kernel &kernel, const Range &range) {
  if (range.global.dimensions == 0) refuse("a launch needs a global size");
  const runtime::Range converted = convert(range);
  kernel.checkLaunch(converted);
  return converted;
}

} // namespace api
} // namespace weft
