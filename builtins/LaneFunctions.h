#pragma once

#include <string_view>

namespace llvm {
class Function;
}

namespace weft::builtins {

/// A lane function is named `weft.lane.<operation>.<f32 or f64>`, after the type of its result, and then as its
/// operands need. The operations are:
///
///   those of lane/Instructions.h
///   minimumNumber, maximumNumber                      with AVX-512; a quiet NaN loses
///   sleef.<function>.<accuracy>                       that function of SLEEF's, such as `sleef.sin.u10`
///   convert.<signed, unsigned or real>.<Rounding>     with AVX-512, from 32 or 64 bits; the mode is a digit
inline constexpr std::string_view laneFunctionPrefix = "weft.lane.";

/// Gives the declaration of a lane function its attributes.
void markLaneFunction(llvm::Function &function);

} // namespace weft::builtins
