// Classification of floats, and choosing between values.

#include "builtins/Call.h"

using namespace llvm;

namespace weft::builtins {
namespace {

template <CmpInst::Predicate Predicate> Value *compare(Call &call) {
  return call.CreateFCmp(Predicate, call[0], call.operands.back());
}

template <CmpInst::Predicate Predicate> Value *compareWithInfinity(Call &call) {
  return call.CreateFCmp(Predicate, call.magnitude(call[0]), ConstantFP::getInfinity(call[0]->getType()));
}

Value *isNormal(Call &call) {
  Type *type = call[0]->getType();
  Value *smallest = ConstantFP::get(type, APFloat::getSmallestNormalized(type->getScalarType()->getFltSemantics()));
  Value *isLargeEnough = call.CreateFCmpOGE(call.magnitude(call[0]), smallest);
  return call.CreateAnd(isLargeEnough, compareWithInfinity<CmpInst::FCMP_OLT>(call));
}

template <Instruction::BinaryOps Operation> Value *combineComponents(Call &call) {
  const Call::Values components = call.components(call[0]);
  Value *result = components.front();
  for (Value *component : drop_begin(components)) result = call.CreateBinOp(Operation, result, component);
  return result;
}

Value *selectBits(Call &call) {
  Value *first = call.bits(call[0]);
  Value *differing = call.CreateXor(first, call.bits(call[1]));
  return call.CreateBitCast(call.CreateXor(first, call.CreateAnd(differing, call.bits(call[2]))), call.type);
}

Value *select(Call &call) {
  Value *condition = call.type->isVectorTy() ? call.CreateIsNeg(call[2]) : call.CreateIsNotNull(call[2]);
  return call.CreateSelect(condition, call[1], call[0]);
}

constexpr Builtin table[] = {
    {"IsNan", "B:F", compare<CmpInst::FCMP_UNO>},
    {"IsInf", "B:F", compareWithInfinity<CmpInst::FCMP_OEQ>},
    {"IsFinite", "B:F", compareWithInfinity<CmpInst::FCMP_OLT>},
    {"IsNormal", "B:F", isNormal},
    {"SignBitSet", "B:F", [](Call &call) { return call.CreateIsNeg(call.bits(call[0])); }},
    {"LessOrGreater", "B:FF", compare<CmpInst::FCMP_ONE>},
    {"Ordered", "B:FF", compare<CmpInst::FCMP_ORD>},
    {"Unordered", "B:FF", compare<CmpInst::FCMP_UNO>},
    {"Any", "b:B", combineComponents<Instruction::Or>},
    {"All", "b:B", combineComponents<Instruction::And>},
    {"ocl_bitselect", "A:AAA", selectBits},
    {"ocl_select", "A:AAI", select},
};

} // namespace

std::span<const Builtin> relationalBuiltins() { return table; }

} // namespace weft::builtins
