#pragma once

#include "jit/Program.h"
#include "runtime/Variants.h"

#include <deque>

namespace weft::runtime {

/// Linked modules, and the code that has been compiled for their kernels. The code is freed with the program.
class Program {
public:
  /// A `width` of 0 leaves it to WEFT_WIDTH.
  explicit Program(ProgramInput input, unsigned width = 0);

  /// For what the front end has found.
  const jit::Program &translation() const { return compiler; }
  const abi::ModuleInfo &info() const { return compiler.info(); }
  const abi::KernelInfo *findKernel(std::string_view name) const;

  /// In both, `kernel` is one of info().kernels.
  Variants &variantsOf(const abi::KernelInfo &kernel) { return variants[&kernel - info().kernels.data()]; }
  jit::Emission emit(const abi::KernelInfo &kernel, jit::Variant variant, std::string_view stage,
                     std::string_view cpu) const;

private:
  jit::Program compiler;
  unsigned width;
  std::deque<Variants> variants;
};

/// How long the calling thread has waited for kernels to be compiled, in all.
Clock::duration timeSpentCompiling();

} // namespace weft::runtime
