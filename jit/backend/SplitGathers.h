#pragma once

namespace llvm {
class Function;
}

namespace weft::jit {

/// For CPUs whose gathers are slower than a load for each lane, makes those loads.
///
///   %v = gather (getelementptr %table, sext <8 x i32> %i)    =>    %v0 = load (getelementptr %table, sext %i[0]) ...
///
/// Only where all lanes are active, since to lead the others to a safe address would cost all that is gained.
void splitGathers(llvm::Function &function);

} // namespace weft::jit
