#pragma once

#include <cstddef>
#include <string>
#include <vector>

/// A launch of the kernel `run`, as the `//!` lines of its source describe it. README.md has their syntax.
struct Workload {
  struct Argument {
    enum class Kind { Buffer, Local, Value };

    Kind kind = Kind::Buffer;
    std::vector<std::byte> bytes; ///< Of local memory only the size matters.
  };

  explicit Workload(const std::string &source);

  std::vector<size_t> global;
  std::vector<size_t> local; ///< Empty if the driver is to choose.
  std::vector<Argument> arguments;
};
