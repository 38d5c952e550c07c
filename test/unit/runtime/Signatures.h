#pragma once

#include "abi/ModuleInfo.h"

namespace weft::runtime {

/// A kernel whose parameters all take eight bytes, and whose values are integers.
inline abi::KernelInfo kernelTaking(std::initializer_list<abi::Parameter::Kind> kinds) {
  abi::KernelInfo kernel{.name = "test"};
  for (const abi::Parameter::Kind kind : kinds) {
    kernel.parameters.push_back(
        {.kind = kind, .type = {abi::ValueType::Kind::Integer, 64}, .offset = kernel.argumentBytes, .size = 8});
    kernel.argumentBytes += 8;
  }
  return kernel;
}

} // namespace weft::runtime
