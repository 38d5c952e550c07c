#include "builtins/Call.h"

#include "builtins/LaneFunctions.h"

#include <llvm/IR/Module.h>

using namespace llvm;

namespace weft::builtins {
namespace {

Align componentAlignment(const Type *type) { return Align(PowerOf2Ceil(divideCeil(type->getScalarSizeInBits(), 8))); }

Type *promotedType(Type *type) {
  return type->getScalarType()->isHalfTy() ? type->getWithNewType(Type::getFloatTy(type->getContext())) : type;
}

} // namespace

Call::Call(CallInst &original, const Stem &stem, std::string_view signature, abi::CpuLevel cpu)
    : IRBuilder(&original), original(original), stem(stem), cpu(cpu), type(original.getType()),
      operands(original.args()) {
  const FunctionType &functionType = *original.getFunctionType();
  for (unsigned index = 0; index < functionType.getNumParams(); ++index)
    if (Type *wanted = broadcastType(signature, functionType, index); wanted != operands[index]->getType())
      operands[index] = CreateVectorSplat(componentCount(wanted), operands[index]);
}

CallInst *Call::external(const Twine &name, Type *result, ArrayRef<Value *> arguments) {
  Module &module = *GetInsertBlock()->getModule();
  return CreateCall(module.getOrInsertFunction(name.str(), ir::signatureOf(result, arguments)), arguments);
}

Value *Call::library(StringRef name, ArrayRef<Value *> arguments, Type *result) {
  if (!result) result = arguments.front()->getType();
  const char *version = arguments.front()->getType()->getScalarType()->isDoubleTy() ? ".f64" : ".f32";

  SmallVector<Values> argumentsByComponent(componentCount(result));
  for (Value *argument : arguments)
    for (auto [list, component] : zip_equal(argumentsByComponent, components(promote(argument))))
      list.push_back(component);

  Values results;
  for (const Values &list : argumentsByComponent)
    results.push_back(external("weft." + name + version, promotedType(result)->getScalarType(), list));
  return result->isFPOrFPVectorTy() ? convert(compose(results), result) : compose(results);
}

Call::Values Call::components(Value *value) {
  if (!value->getType()->isVectorTy()) return {value};
  Values result;
  for (unsigned index = 0; index < componentCount(value->getType()); ++index)
    result.push_back(CreateExtractElement(value, index));
  return result;
}

Value *Call::compose(ArrayRef<Value *> components) {
  if (components.size() == 1) return components.front();
  Value *result = PoisonValue::get(FixedVectorType::get(components.front()->getType(), components.size()));
  for (auto [index, component] : enumerate(components)) result = CreateInsertElement(result, component, index);
  return result;
}

Value *Call::promote(Value *value) {
  Type *promoted = promotedType(value->getType());
  if (promoted != value->getType() && cpu == abi::CpuLevel::Sse42) return library("fromHalf", bits(value), promoted);
  return CreateFPExt(value, promoted);
}

Value *Call::convert(Value *value, Type *target, Rounding rounding) {
  const unsigned from = value->getType()->getScalarSizeInBits(), to = target->getScalarSizeInBits();
  if (from == to) return value;
  if (from < to) return CreateFPExt(promote(value), target);
  return narrow(from == 64 && to == 16 ? narrowToOddFloat(value) : value, target, rounding);
}

Value *Call::convertByInstruction(StringRef source, Value *value, Type *target, Rounding rounding) {
  const std::string name =
      (laneFunctionPrefix + ("convert." + source) + "." + Twine(static_cast<int>(rounding)) + ".f" +
       Twine(target->getScalarSizeInBits()) + ".from" + Twine(value->getType()->getScalarSizeInBits()))
          .str();
  Values results = components(value);
  for (Value *&component : results) component = external(name, target->getScalarType(), component);
  return compose(results);
}

Value *Call::narrow(Value *value, Type *target, Rounding rounding) {
  if (cpu == abi::CpuLevel::Avx512 && rounding != Rounding::NearestEven && target->getScalarType()->isFloatTy())
    return convertByInstruction("real", value, target, rounding);
  Value *nearest = target->getScalarType()->isHalfTy() && cpu == abi::CpuLevel::Sse42
                       ? CreateBitCast(library("toHalf", value, target->getWithNewType(getInt16Ty())), target)
                       : CreateFPTrunc(value, target);
  if (rounding == Rounding::NearestEven) return nearest;
  Value *rounded = magnitude(convert(nearest, value->getType())), *exact = magnitude(value);
  return redirect(*this, nearest, CreateFCmpOGT(rounded, exact), CreateFCmpOLT(rounded, exact), rounding);
}

/// Sets the last bit of an inexact result, so that a second rounding, to half, gives what a single one would.
Value *Call::narrowToOddFloat(Value *value) {
  Type *floats = value->getType()->getWithNewType(getFloatTy());
  Value *truncated = narrow(value, floats, Rounding::TowardZero);
  Value *inexact = CreateFCmpONE(CreateFPExt(truncated, value->getType()), value);
  Value *pattern = bits(truncated);
  return CreateBitCast(CreateOr(pattern, CreateZExt(inexact, pattern->getType())), floats);
}

Value *Call::multiplyAdd(Value *a, Value *b, Value *c) {
  if (abi::hasFusedMultiplyAdd(cpu) && !a->getType()->getScalarType()->isHalfTy()) return CreateFMA(a, b, c);
  return CreateFAdd(CreateFMul(a, b), c);
}

Value *Call::load(Type *valueType, Value *address) {
  return CreateAlignedLoad(valueType, address, componentAlignment(valueType));
}

void Call::store(Value *value, Value *address) {
  CreateAlignedStore(value, address, componentAlignment(value->getType()));
}

Value *redirect(Call &call, Value *nearest, Value *tooLarge, Value *tooSmall, Rounding rounding) {
  Value *pattern = call.bits(nearest);
  Value *outward = rounding == Rounding::TowardZero ? Constant::getNullValue(tooLarge->getType())
                   : rounding == Rounding::Upward   ? call.CreateIsNotNeg(pattern)
                                                    : call.CreateIsNeg(pattern);
  Value *step = call.CreateSelect(outward, call.CreateZExt(tooSmall, pattern->getType()),
                                  call.CreateSExt(tooLarge, pattern->getType()));
  return call.CreateBitCast(call.CreateAdd(pattern, step), nearest->getType());
}

} // namespace weft::builtins
