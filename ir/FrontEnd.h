#pragma once

#include "ir/CallGraph.h"
#include "ir/Kernels.h"
#include "ir/Translation.h"

namespace llvm {
class Constant;
} // namespace llvm

namespace weft::ir {

/// A program's modules of one language, on their way into a Translation.
///
/// Asking for a function or a variable declares it at once and queues its definition. So nothing is translated that no
/// kernel reaches, even where calls go back and forth between the languages.
class FrontEnd {
public:
  virtual ~FrontEnd() = default;

  /// Asks for the kernels' functions, which are ordinary ones so far.
  virtual std::vector<Kernel> declareKernels() = 0;

  /// The function, or the address of the variable, that a module exports by that name. Null if none does.
  virtual llvm::Constant *declareExport(std::string_view name) = 0;

  /// Defines what has been asked for, and all that this reaches. Returns whether there was anything to do.
  virtual bool definePending() = 0;

  /// Once all is defined: completes the module, and gives each of its own kernels a function that nothing calls.
  virtual void finish(std::span<Kernel> kernels) = 0;

  /// Throws an Error with the call's position, if that is known.
  virtual void refuse(const BadCall &) const {}

  /// Where to look for what these modules don't define. May be null.
  FrontEnd *other = nullptr;
};

/// Translates and links all that the kernels reach. The front ends write to `translation`, and `second` may be null.
void link(Translation &translation, FrontEnd &first, FrontEnd *second = nullptr);

} // namespace weft::ir
