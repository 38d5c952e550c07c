#pragma once

// Between the public types and those of the layers below.

#include "abi/ModuleInfo.h"
#include "runtime/Kernel.h"
#include "runtime/Range.h"
#include "weft/Types.h"

namespace weft::api {

ProgramInfo describe(const abi::ModuleInfo &module);

/// With `filler` in the dimensions that it lacks.
abi::Size3 padded(const Size &size, uint64_t filler);

/// Throws an Error if the local size or the offset has more dimensions than a global size that is given.
runtime::Range convert(const Range &range);

/// The same for a launch, which it checks.
runtime::Range rangeOfLaunch(const runtime::Kernel &kernel, const Range &range);

[[noreturn]] inline void refuse(const std::string &why) { throw Error(Error::Kind::InvalidArgument, why); }

} // namespace weft::api
