#pragma once

namespace llvm {
class Function;
class FunctionType;
class Module;
} // namespace llvm

namespace weft::ir {

/// Puts a function of another type in the place of `old`, with its name, attributes and body. It has at least as many
/// parameters. Where the type of one changes, so must those of the instructions that use it.
llvm::Function &retype(llvm::Function &old, llvm::FunctionType *type);

/// Erases the functions and variables that nothing uses, except `root`.
void eraseUnused(llvm::Module &module, const llvm::Function &root);

} // namespace weft::ir
