#pragma once

#include "ArgumentSyntax.h"
#include "weft/Kernel.h"

#include <map>

namespace spirv_run {

/// The arguments that kernels use in place, by parameter index.
using Arrays = std::map<unsigned, Array>;

enum class Completeness { AllArguments, AnyArguments };

/// Matches the words of a command line to a kernel's parameters: those with a name first, then the others in order.
/// Sets every argument but the arrays, which it returns for the caller to place. An Error shows the signature.
Arrays bindArguments(weft::Kernel &kernel, const std::vector<std::string> &words, uint64_t seed,
                     Completeness completeness);

} // namespace spirv_run
