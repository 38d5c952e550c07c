#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace weft::jit {

/// Where one side of a branch is rare, and the other has no effects, runs the other before the branch.
///
///   if (isHuge) y = slow(x); else y = fast(x);    =>    y = fast(x);  if (isHuge) y = slow(x);
///
/// A tile then needs one test in place of two, and blends only on the rare path.
void hoistUsualSides(llvm::Function &region);

} // namespace weft::jit
