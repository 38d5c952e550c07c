#include "builtins/X86.h"

#include "builtins/Signature.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

#include <optional>

using namespace llvm;

namespace weft::builtins {
namespace {

/// An AVX-512 instruction. Its intrinsics take the operands, the immediate if there is one, a value for inactive
/// lanes, a mask, and in some 512-bit forms a rounding mode.
struct MaskedInstruction {
  StringRef operation;
  StringRef intrinsic;
  std::optional<unsigned> immediate;
};

constexpr unsigned currentRounding = 4;
/// For getmant: the interval [0.75, 1.5), NaN for a negative operand, and +1 for -0.
constexpr unsigned mantissaAroundOne = 0b1111;

constexpr MaskedInstruction maskedInstructions[] = {
    {"reciprocalEstimate", "rcp14"},
    {"reciprocalRootEstimate", "rsqrt14"},
    {"minimumNumber", "mask.range", 0b0100},
    {"maximumNumber", "mask.range", 0b0101},
    {"scaleByPowerOfTwo", "mask.scalef"},
    {"binaryExponent", "mask.getexp"},
    {"mantissaAroundOne", "mask.getmant", mantissaAroundOne},
};

unsigned sizeInBits(const Type *type) { return type->getPrimitiveSizeInBits().getFixedValue(); }
bool holdsFloats(const Type *type) { return type->getScalarType()->isFloatTy(); }

Function *declareIntrinsic(IRBuilderBase &builder, const Twine &name, ArrayRef<Type *> overloads = {}) {
  return Intrinsic::getOrInsertDeclaration(builder.GetInsertBlock()->getModule(),
                                           Intrinsic::lookupIntrinsicID(("llvm.x86." + name).str()), overloads);
}

Value *emitMasked(IRBuilderBase &builder, const MaskedInstruction &instruction, ArrayRef<Value *> operands) {
  Type *type = operands.front()->getType();
  Function *function = declareIntrinsic(builder, "avx512." + instruction.intrinsic +
                                                     (holdsFloats(type) ? ".ps." : ".pd.") + Twine(sizeInBits(type)));
  SmallVector<Value *> arguments(operands);
  if (instruction.immediate) arguments.push_back(builder.getInt32(*instruction.immediate));
  arguments.push_back(Constant::getNullValue(type));
  arguments.push_back(Constant::getAllOnesValue(function->getArg(arguments.size())->getType()));
  if (arguments.size() < function->arg_size()) arguments.push_back(builder.getInt32(currentRounding));
  return builder.CreateCall(function, arguments);
}

/// The 12-bit estimates of SSE and AVX, which exist for float only.
Value *emitEstimate(IRBuilderBase &builder, StringRef name, Value *operand) {
  if (!holdsFloats(operand->getType())) return nullptr;
  const bool isWide = sizeInBits(operand->getType()) == 256;
  return builder.CreateCall(declareIntrinsic(builder, isWide ? "avx." + name + ".ps.256" : "sse." + name + ".ps"),
                            operand);
}

/// An instruction's own rounding mode, with exceptions suppressed, in the order of `Rounding`.
constexpr unsigned embeddedRoundings[] = {8, 11, 10, 9};

Value *emitConversion(IRBuilderBase &builder, StringRef operation, Value *operand, Type *result) {
  const auto [source, mode] = operation.split('.');
  Value *rounding = builder.getInt32(embeddedRoundings[mode.front() - '0']);
  if (source == "real")
    return builder.CreateCall(declareIntrinsic(builder, "avx512.mask.cvtpd2ps.512"),
                              {operand, Constant::getNullValue(result), builder.getInt8(0xff), rounding});
  const char *name = source == "signed" ? "avx512.sitofp.round" : "avx512.uitofp.round";
  return builder.CreateCall(declareIntrinsic(builder, name, {result, operand->getType()}), {operand, rounding});
}

/// SLEEF's `finz` functions agree bit for bit at every width, and so do the `cinz` ones, which need no FMA.
Value *emitSleefCall(IRBuilderBase &builder, StringRef operation, ArrayRef<Value *> operands, abi::CpuLevel cpu) {
  Type *type = operands.front()->getType();
  const auto [function, accuracy] = operation.split('.');
  const bool fused = abi::hasFusedMultiplyAdd(cpu);
  const unsigned bits = sizeInBits(type);
  const char *extension = !fused ? "sse4" : bits == 128 ? "avx2128" : bits == 256 ? "avx2" : "avx512f";
  const std::string name = (Twine(fused ? "Sleef_finz_" : "Sleef_cinz_") + function + (holdsFloats(type) ? "f" : "d") +
                            Twine(componentCount(type)) + "_" + accuracy + extension)
                               .str();

  Module &module = *builder.GetInsertBlock()->getModule();
  CallInst *call = builder.CreateCall(module.getOrInsertFunction(name, ir::signatureOf(type, operands)), operands);
  call->setDoesNotAccessMemory();
  call->setDoesNotThrow();
  return call;
}

} // namespace

unsigned smallestX86Register(StringRef operation) { return operation.starts_with("convert.") ? 512 : 128; }

Value *emitX86Operation(IRBuilderBase &builder, StringRef operation, ArrayRef<Value *> operands, Type *result,
                        abi::CpuLevel cpu) {
  if (operation.consume_front("sleef.")) return emitSleefCall(builder, operation, operands, cpu);
  if (cpu == abi::CpuLevel::Avx512) {
    if (operation.consume_front("convert.")) return emitConversion(builder, operation, operands.front(), result);
    for (const MaskedInstruction &instruction : maskedInstructions)
      if (instruction.operation == operation) return emitMasked(builder, instruction, operands);
    return nullptr;
  }
  if (operation == "reciprocalEstimate") return emitEstimate(builder, "rcp", operands.front());
  return operation == "reciprocalRootEstimate" ? emitEstimate(builder, "rsqrt", operands.front()) : nullptr;
}

} // namespace weft::builtins
