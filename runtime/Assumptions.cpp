#include "runtime/Assumptions.h"

#include <algorithm>

namespace weft::runtime {
namespace {

bool allows(const std::optional<abi::Size3> &assumed, const abi::Size3 &actual) {
  return !assumed || *assumed == actual;
}

bool hasUniformGroups(const abi::Launch &launch) {
  for (unsigned dimension = 0; dimension < 3; ++dimension)
    if (launch.groupCount[dimension] * launch.localSize[dimension] != launch.globalSize[dimension]) return false;
  return true;
}

} // namespace

Facts::Facts(const abi::Launch &launch, const Arguments &arguments, const jit::KernelTraits &traits)
    : launch(launch), arguments(arguments), traits(traits),
      smallRange(isSmallRange(launch.globalSize, launch.globalOffset)), uniformGroups(hasUniformGroups(launch)),
      disjointBuffers(!traits.makesPointers && arguments.areDisjoint(traits.writtenParameters, traits.members)),
      coversGridBounds(smallRange && !traits.gridBounds.empty() &&
                       std::ranges::all_of(traits.gridBounds, [&](jit::GridBound bound) {
                         return bits(bound.parameter) <= launch.globalSize[bound.dimension];
                       })) {}

bool Facts::satisfy(const jit::Variant &variant) const {
  return (smallRange || !variant.smallRange) && (uniformGroups || !variant.uniformGroups) &&
         (disjointBuffers || !variant.disjointBuffers) && (coversGridBounds || !variant.coversGridBounds) &&
         allows(variant.globalSize, launch.globalSize) && allows(variant.globalOffset, launch.globalOffset) &&
         allows(variant.localSize, launch.localSize) &&
         std::ranges::all_of(variant.values, [&](auto value) { return bits(value.first) == value.second; });
}

void Facts::weaken(jit::Variant &variant) const {
  variant.smallRange &= smallRange;
  variant.uniformGroups &= uniformGroups;
  variant.disjointBuffers &= disjointBuffers;
  variant.coversGridBounds &= coversGridBounds;
  if (!allows(variant.globalSize, launch.globalSize)) variant.globalSize.reset();
  if (!allows(variant.globalOffset, launch.globalOffset)) variant.globalOffset.reset();
  if (!allows(variant.localSize, launch.localSize)) variant.localSize.reset();
  std::erase_if(variant.values, [&](auto value) { return bits(value.first) != value.second; });
}

jit::Variant Facts::strongest(unsigned width) const {
  jit::Variant variant{.width = width,
                       .hot = true,
                       .smallRange = smallRange,
                       .uniformGroups = uniformGroups,
                       .disjointBuffers = disjointBuffers,
                       .coversGridBounds = coversGridBounds,
                       .globalSize = launch.globalSize,
                       .globalOffset = launch.globalOffset,
                       .localSize = launch.localSize};
  for (const unsigned index : traits.steeringParameters)
    if (arguments.isSet(index, traits.members)) variant.values[index] = bits(index);
  return variant;
}

bool isSmallRange(const abi::Size3 &globalSize, const abi::Size3 &globalOffset) {
  for (unsigned dimension = 0; dimension < 3; ++dimension)
    if (globalOffset[dimension] + globalSize[dimension] > jit::Variant::smallRangeLimit) return false;
  return true;
}

size_t assumptionCount(const jit::Variant &variant) {
  return variant.values.size() + variant.smallRange + variant.uniformGroups + variant.disjointBuffers +
         variant.coversGridBounds + variant.globalSize.has_value() + variant.globalOffset.has_value() +
         variant.localSize.has_value();
}

} // namespace weft::runtime
