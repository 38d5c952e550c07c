#pragma once

#include <string_view>

namespace llvm {
class Function;
}

namespace weft::builtins {

/// A lane function is named `weft.lane.<operation>.<f32 or f64>`. lane/Instructions.h declares those that stand for
/// instructions. The operation `sleef.<function>.<accuracy>`, such as `sleef.sin.u35`, is that function of SLEEF's.
inline constexpr std::string_view laneFunctionPrefix = "weft.lane.";

/// Gives the declaration of a lane function its attributes.
void markLaneFunction(llvm::Function &function);

} // namespace weft::builtins
