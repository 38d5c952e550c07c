#pragma once

#include "builtins/group/Primitives.h"
#include "jit/Variant.h"

namespace llvm {
class ConstantRange;
class Function;
} // namespace llvm

namespace weft::jit {

/// The values that an integer state can have in the launches that `variant` is for.
llvm::ConstantRange rangeOf(builtins::StateRead read, const Variant &variant);
std::optional<uint64_t> knownValueOf(builtins::StateRead read, const Variant &variant);

/// Puts in what `variant` knows: constants for arguments and sizes, and ranges for ids.
///
/// It also leaves the kernel with one way to number its work-items. With `linear` that is the linear id, from which
/// local and global ids are worked out; without it, the other way round.
void specialize(llvm::Function &kernel, const Variant &variant, bool linear);

} // namespace weft::jit
