#pragma once

#include "runtime/check/Report.h"

namespace weft::runtime::check {

/// Where a linear index lies in a box, x fastest.
constexpr abi::Size3 coordinatesOf(uint64_t index, const abi::Size3 &size) {
  return {index % size[0], index / size[0] % size[1], index / size[0] / size[1]};
}

/// Puts an incident that has happened `count` times into the terms of the source. Its message holds no control codes,
/// and the message's first line doesn't depend on `count`.
Finding describe(const Incident &incident, uint64_t count, const abi::CheckTable &table, const abi::KernelInfo &kernel,
                 const abi::Launch &launch);

} // namespace weft::runtime::check
