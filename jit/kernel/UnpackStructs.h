#pragma once

#include "abi/ModuleInfo.h"
#include "jit/Code.h"

namespace llvm {
class Function;
} // namespace llvm

namespace weft::jit {

/// Gives the pointers and integers that a kernel reads from its struct arguments parameters of their own.
///
///   define @k(ptr %captures) {                    define @k(ptr %captures, ptr %member) {
///     %bits = load i64, ptr %captures       =>      store float 0.0, ptr %member
///     %out = inttoptr i64 %bits to ptr
///     store float 0.0, ptr %out
///
/// All that later stages do for arguments then also reaches what a C++ lambda captures. The new parameters lie where
/// the members do in the argument block, so a launch has nothing more to fill in. They are added to `info`, and listed
/// in `members`. Returns the function that takes the kernel's place.
llvm::Function &unpackStructs(llvm::Function &kernel, abi::KernelInfo &info, std::vector<Member> &members);

} // namespace weft::jit
