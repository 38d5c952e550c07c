#pragma once

#include "Bindings.h"
#include "CommandLine.h"

namespace spirv_run {

/// What a command asks of the buffers, by parameter index.
struct Requests {
  std::vector<unsigned> prints;
  std::vector<std::pair<unsigned, std::string>> outputs;
  std::vector<std::pair<unsigned, Array>> expectations;

  bool isEmpty() const { return prints.empty() && outputs.empty() && expectations.empty(); }
};

Requests parseRequests(const Command &command, const weft::Signature &kernel, const Arrays &arrays);

} // namespace spirv_run
