#pragma once

#include "runtime/Program.h"

namespace weft::runtime {

/// One of a program's kernels, with arguments of its own. A copy has the same arguments, and shares the code.
struct Kernel {
  /// `info` is one of the program's kernels.
  Kernel(std::shared_ptr<Program> program, const abi::KernelInfo &info)
      : program(std::move(program)), info(info), variants(this->program->variantsOf(info)), arguments(info) {}

  /// The hot variant for a launch of which only some things are known: the arguments that are set, and the sizes that
  /// are given. Buffers that are not set count as disjoint, and groups as uniform until a global size says otherwise.
  jit::Variant hotVariant(const Range &range, bool hasGlobalSize) const;

  /// As "'x'", or "2" for a parameter without a name.
  std::string describeParameter(unsigned index) const;

  /// Throws an Error that says why the kernel cannot be launched over `range` with its arguments, if it cannot.
  void checkLaunch(const Range &range) const;

  std::shared_ptr<Program> program;
  const abi::KernelInfo &info;
  Variants &variants;
  Arguments arguments;
};

} // namespace weft::runtime
