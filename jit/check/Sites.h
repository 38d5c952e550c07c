#pragma once

#include "abi/Check.h"
#include "support/ProgramInput.h"

namespace llvm {
class ConstantInt;
class Instruction;
} // namespace llvm

namespace weft::jit {

/// Adds a site with the instruction's source lines, and returns its index as an i32.
llvm::ConstantInt *addSite(abi::CheckTable &table, const llvm::Instruction &instruction, abi::CheckSite site);

/// Gives each site the text of its line, if that is in one of the program's own sources.
void quoteSources(abi::CheckTable &table, const ProgramInput &input);

} // namespace weft::jit
