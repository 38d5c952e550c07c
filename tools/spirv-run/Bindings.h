#pragma once

#include "ArgumentSyntax.h"
#include "weft/Kernel.h"

#include <map>
#include <variant>

namespace spirv_run {

/// The arguments that kernels use in place, by the index of a parameter or a MemberPointer.
using Arrays = std::map<unsigned, Array>;

/// Any other argument. A scalar, a vector or a struct is its bytes.
using Value = std::variant<std::vector<std::byte>, weft::LocalMemory, weft::Sampler, std::nullptr_t>;

struct Arguments {
  Arrays arrays;
  std::map<unsigned, Value> values;
};

enum class Completeness { AllArguments, AnyArguments };

/// Matches the words of a command line to a kernel's parameters: those with a name first, then the others in order.
/// Sets every argument but the arrays, which are for the caller to place. An Error shows the signature.
Arguments bindArguments(weft::Kernel &kernel, const std::vector<std::string> &words, uint64_t seed,
                        Completeness completeness);

} // namespace spirv_run
