#pragma once

#include <span>
#include <string_view>

namespace llvm {
class CallInst;
class Value;
} // namespace llvm

namespace weft::builtins {

class Call;

/// One row of the tables that say which `__spirv_*` functions exist, and what becomes of a call.
struct Builtin {
  /// The stem, without `__spirv_` and without a conversion's suffixes.
  std::string_view name;
  /// The types that it takes, in the notation of Signature.h.
  std::string_view signature;
  /// Emits the replacement and returns its result, or null if there is none.
  llvm::Value *(*lower)(Call &call);
  /// What the signature cannot say, if anything. Sees only calls that match the signature.
  bool (*accepts)(const llvm::CallInst &call) = nullptr;
};

// The tables, each in the file of lower/ that has its name.
std::span<const Builtin> approximateBuiltins();
std::span<const Builtin> atomicBuiltins();
std::span<const Builtin> conversionBuiltins();
std::span<const Builtin> geometricBuiltins();
std::span<const Builtin> imageBuiltins();
std::span<const Builtin> integerBuiltins();
std::span<const Builtin> mathBuiltins();
std::span<const Builtin> printfBuiltins();
std::span<const Builtin> vectorBuiltins();

/// Throws an Error if the call states a bound on its error that no implementation meets.
void checkAccuracy(const llvm::CallInst &call, std::string_view stem);

} // namespace weft::builtins
