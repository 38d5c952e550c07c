#pragma once

namespace llvm {
class IRBuilderBase;
class Module;
class Type;
class Value;
} // namespace llvm

namespace weft::builtins {

/// Replaces every `target("spirv.*")` type with its representation:
///
///   spirv.Sampler        i64, the bits of an abi::Sampler
///   spirv.SampledImage   <2 x ptr>, the image and then the sampler's bits
///   all others           ptr, which for an image points to an abi::Image
///
/// A function whose type changes is replaced by a new one of the same name.
void replaceOpaqueTypes(llvm::Module &module);

// Casts between an opaque value and its representation, which vanish when the types are replaced.
llvm::Value *toRepresentation(llvm::IRBuilderBase &builder, llvm::Value *opaque);
llvm::Value *fromRepresentation(llvm::IRBuilderBase &builder, llvm::Value *representation, llvm::Type *opaqueType);

} // namespace weft::builtins
