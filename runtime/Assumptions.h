#pragma once

#include "jit/Code.h"
#include "jit/Variant.h"
#include "runtime/Arguments.h"

namespace weft::runtime {

/// All that is true of one launch, to hold a variant's assumptions against. Only `strongest` allocates.
class Facts {
public:
  Facts(const abi::Launch &launch, const Arguments &arguments, const jit::KernelTraits &traits);

  /// Whether code compiled for `variant` may run this launch.
  bool satisfy(const jit::Variant &variant) const;

  /// Takes from `variant` each assumption that this launch breaks.
  void weaken(jit::Variant &variant) const;

  /// The hot variant that assumes everything. Of the arguments it takes those that are set.
  jit::Variant strongest(unsigned width) const;

private:
  uint64_t bits(unsigned index) const { return arguments.bits(index, traits.members); }

  const abi::Launch &launch;
  const Arguments &arguments;
  const jit::KernelTraits &traits;
  bool smallRange;
  bool uniformGroups;
  bool disjointBuffers;
  bool coversGridBounds;
};

/// Whether Variant::smallRange holds.
bool isSmallRange(const abi::Size3 &globalSize, const abi::Size3 &globalOffset);

/// The number of things that a variant assumes: the more, the better its code.
size_t assumptionCount(const jit::Variant &variant);

} // namespace weft::runtime
