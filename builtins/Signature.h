#pragma once

#include "ir/Types.h"

#include <string_view>

namespace llvm {
class CallInst;
class Function;
class FunctionType;
class Type;
} // namespace llvm

namespace weft::builtins {

using ir::componentCount;

/// A signature is a letter for the result, a colon, and a letter for each operand: "F:FN" is that of `ldexp`.
///
/// A capital stands for a scalar or a vector. All capitals have the same number of components, and equal capitals the
/// same component type. An operand may also be a scalar among vectors, which counts for every component.
///
///   F, G  half, float or double     I, J  integer     N  32-bit integer     B  bool
///   A     integer or floating       T     the same, or a pointer
///
/// A small letter stands for one type, whatever the others are.
///
///   v  void      b  bool     i  integer     f  floating     k  32-bit integer     p  pointer
///   n  scalar or vector of integers         a  scalar or vector of integers or floats
///   q  vector of four 32-bit integers       e  event
///   m  image     s  sampler  x  sampled image               *  any further operands
bool matchesSignature(std::string_view signature, const llvm::FunctionType &type);

/// Throws an Error unless each use of a builtin's declaration is a call that matches the signature, and that `accepts`
/// accepts. An empty signature is that of a builtin that is not supported.
void checkUses(const llvm::Function &function, std::string_view signature,
               bool (*accepts)(const llvm::CallInst &) = nullptr);

/// The type that the operand at `index` has once scalars among vectors are repeated. `type` matches the signature.
llvm::Type *broadcastType(std::string_view signature, const llvm::FunctionType &type, unsigned index);

} // namespace weft::builtins
