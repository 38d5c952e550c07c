#pragma once

#include "jit/Program.h"

/// Takes a program's first kernels to machine code, as one of the three kinds of variant or the checked one. Nothing
/// runs.
inline void compileKernels(weft::ProgramInput input, unsigned choice) {
  constexpr size_t mostKernels = 2;
  const std::array<weft::jit::Variant, 4> variants{
      {{.smallRange = true},
       {.width = 1},
       {.width = 1, .checked = true},
       {.hot = true, .smallRange = true, .disjointBuffers = true, .localSize = weft::abi::Size3{16, 2, 1}}}};
  const weft::jit::Program program(std::move(input));
  const std::span kernels = program.info().kernels;
  for (const weft::abi::KernelInfo &kernel : kernels.first(std::min(kernels.size(), mostKernels)))
    program.compile(kernel, variants[choice % variants.size()]);
}
