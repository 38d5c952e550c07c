#include "runtime/Kernel.h"

#include "runtime/Arithmetic.h"

namespace weft::runtime {

jit::Variant Kernel::hotVariant(const Range &range, bool hasGlobalSize) const {
  checkRange(range, info);
  if (hasGlobalSize && volume(range.globalSize) != 0) return variants.strongest(range, arguments);

  const auto &localSize = statedLocalSize(range, info);
  jit::Variant variant{.hot = true,
                       .smallRange = true,
                       .uniformGroups = localSize.has_value(),
                       .disjointBuffers = true,
                       .globalOffset = range.globalOffset,
                       .localSize = localSize};
  // Only a compile tells which values are worth assuming.
  for (unsigned index = 0; index < info.parameters.size(); ++index) {
    if (info.parameters[index].kind != abi::Parameter::Kind::Value || !arguments.isSet(index)) continue;
    variant.values = variants.strongest(range, arguments).values;
    break;
  }
  return variant;
}

std::string Kernel::describeParameter(unsigned index) const {
  const std::string &name = info.parameters[index].name;
  return name.empty() ? std::to_string(index) : "'" + name + "'";
}

void Kernel::checkLaunch(const Range &range) const {
  if (const auto index = arguments.firstUnset())
    throw Error(Error::Kind::InvalidArgument,
                "kernel '" + info.name + "' has no argument for parameter " + describeParameter(*index));
  if (!arguments.fitsLocalMemory())
    throw Error(Error::Kind::OutOfMemory, "kernel '" + info.name + "' needs more than the " +
                                              std::to_string(maxLocalBytes >> 20) + " MiB of local memory there is");
  checkRange(range, info);
}

} // namespace weft::runtime
