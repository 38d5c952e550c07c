// Math, integer, common, geometric and relational functions.

#include "ir/functions/Call.h"

using namespace llvm;

namespace weft::ir {
namespace {

/// These are the instructions of `OpenCL.std` that have the same names.
constexpr std::string_view namesakes[] = {
    "acos",          "acosh",       "acospi",
    "asin",          "asinh",       "asinpi",
    "atan",          "atan2",       "atan2pi",
    "atanh",         "atanpi",      "bitselect",
    "cbrt",          "ceil",        "clz",
    "copysign",      "cos",         "cosh",
    "cospi",         "cross",       "ctz",
    "degrees",       "distance",    "erf",
    "erfc",          "exp",         "exp10",
    "exp2",          "expm1",       "fabs",
    "fast_distance", "fast_length", "fast_normalize",
    "fdim",          "floor",       "fma",
    "fmax",          "fmin",        "fmod",
    "fract",         "frexp",       "half_*",
    "hypot",         "ilogb",       "ldexp",
    "length",        "lgamma",      "lgamma_r",
    "log",           "log10",       "log1p",
    "log2",          "logb",        "mad",
    "maxmag",        "minmag",      "mix",
    "modf",          "nan",         "native_*",
    "nextafter",     "normalize",   "popcount",
    "pow",           "pown",        "powr",
    "prefetch",      "printf",      "radians",
    "remainder",     "remquo",      "rint",
    "rootn",         "rotate",      "round",
    "rsqrt",         "select",      "shuffle",
    "shuffle2",      "sign",        "sin",
    "sincos",        "sinh",        "sinpi",
    "smoothstep",    "sqrt",        "step",
    "tan",           "tanh",        "tanpi",
    "tgamma",        "trunc",
};

/// These have one for signed integers and one for unsigned.
constexpr std::string_view namesakesBySign[] = {
    "abs",     "abs_diff", "add_sat", "hadd",  "mad24",   "mad_hi",
    "mad_sat", "mul24",    "mul_hi",  "rhadd", "sub_sat", "upsample",
};

Value *namesake(Call &call) { return call.builtin("ocl_" + call.callee.name, call.type, call.arguments); }

Value *namesakeBySign(Call &call) {
  return call.builtin(call.stem({"ocl_s_", "ocl_u_"}) + call.callee.name, call.type, call.arguments);
}

template <CmpInst::Predicate Predicate> Value *compare(Call &call) {
  return call.truth(call.CreateFCmp(Predicate, call[0], call.argument(1, call.floats(0)->getType())));
}

Value *magnitude(Call &call) { return call.CreateUnaryIntrinsic(Intrinsic::fabs, call.floats(0)); }

template <CmpInst::Predicate Predicate> Value *compareWithInfinity(Call &call) {
  return call.truth(call.CreateFCmp(Predicate, magnitude(call), ConstantFP::getInfinity(call.floats(0)->getType())));
}

Value *isNormal(Call &call) {
  Type *type = call.floats(0)->getType();
  Value *size = magnitude(call);
  Value *smallest = ConstantFP::get(type, APFloat::getSmallestNormalized(type->getScalarType()->getFltSemantics()));
  Value *isFinite = call.CreateFCmpOLT(size, ConstantFP::getInfinity(type));
  return call.truth(call.CreateAnd(call.CreateFCmpOGE(size, smallest), isFinite));
}

Value *signBit(Call &call) {
  Type *type = call.floats(0)->getType();
  Value *bits = call.CreateBitCast(call[0], type->getWithNewType(call.getIntNTy(type->getScalarSizeInBits())));
  return call.truth(call.CreateIsNeg(bits));
}

template <Instruction::BinaryOps Combine> Value *combineSigns(Call &call) {
  if (!call.integers(0)->getType()->isVectorTy()) return call.truth(call.CreateIsNeg(call[0]));
  Value *combined = call.CreateExtractElement(call[0], uint64_t(0));
  for (unsigned index = 1; index < componentCount(call[0]->getType()); ++index)
    combined = call.CreateBinOp(Combine, combined, call.CreateExtractElement(call[0], index));
  return call.truth(call.CreateIsNeg(combined));
}

/// SPIR-V's product of mixed signs has the signed factor first.
Value *integerDot(Call &call, bool firstIsUnsigned, bool secondIsUnsigned) {
  const char *signs = firstIsUnsigned ? "U" : "S";
  if (firstIsUnsigned != secondIsUnsigned) signs = "SU";
  Call::Values operands{call[firstIsUnsigned ? 1 : 0], call[firstIsUnsigned ? 0 : 1]};
  const bool accumulates = call.arguments.size() > 2;
  if (accumulates) operands.push_back(call[2]);
  if (!call[0]->getType()->isVectorTy()) operands.push_back(call.getInt32(0)); // PackedVectorFormat4x8Bit
  return call.builtin(Twine(signs) + (accumulates ? "DotAccSat" : "Dot"), call.type, operands);
}

Value *dot(Call &call) {
  const auto &[first, second] = call.callee.parameters;
  if (first.isFloating) return call.builtin("Dot", call.type, call.arguments);
  return integerDot(call, first.isUnsigned, second.isUnsigned);
}

Value *packedDot(Call &call) {
  return integerDot(call, call.ending.starts_with("u"), call.ending.substr(1).starts_with("u"));
}

/// A scalar as a count for shifting the result's type, reduced modulo the width.
Value *shiftCount(Call &call, Value *count) {
  count =
      call.CreateZExtOrTrunc(call.CreateAnd(count, call.type->getScalarSizeInBits() - 1), call.type->getScalarType());
  return call.type->isVectorTy() ? call.CreateVectorSplat(componentCount(call.type), count) : count;
}

/// (base, insert, offset, count)
Value *insertBits(Call &call) {
  call.require(call.integers(0)->getType() == call.type && call[1]->getType() == call.type);
  Value *ones = call.CreateLShr(Constant::getAllOnesValue(call.type), shiftCount(call, call.CreateNeg(call.word(3))));
  Value *offset = shiftCount(call, call.word(2));
  Value *mask = call.CreateShl(ones, offset);
  Value *changes = call.CreateAnd(call.CreateXor(call.CreateShl(call[1], offset), call[0]), mask);
  return call.CreateSelect(call.CreateIsNull(call[3]), call[0], call.CreateXor(call[0], changes));
}

/// (base, offset, count). The field goes to the top, and comes down with `Shift`.
template <Instruction::BinaryOps Shift> Value *extractBits(Call &call) {
  call.require(call.integers(0)->getType() == call.type);
  Value *atTop = call.CreateShl(call[0], shiftCount(call, call.CreateNeg(call.CreateAdd(call.word(1), call.word(2)))));
  Value *field = call.CreateBinOp(Shift, atTop, shiftCount(call, call.CreateNeg(call[2])));
  return call.CreateSelect(call.CreateIsNull(call[2]), Constant::getNullValue(call.type), field);
}

constexpr Rule others[] = {
    {"clamp", direct, {"ocl_s_clamp", "ocl_u_clamp", "ocl_fclamp"}},
    {"max", direct, {"ocl_s_max", "ocl_u_max", "ocl_fmax_common"}},
    {"min", direct, {"ocl_s_min", "ocl_u_min", "ocl_fmin_common"}},
    {"isequal", compare<CmpInst::FCMP_OEQ>},
    {"isnotequal", compare<CmpInst::FCMP_UNE>},
    {"isgreater", compare<CmpInst::FCMP_OGT>},
    {"isgreaterequal", compare<CmpInst::FCMP_OGE>},
    {"isless", compare<CmpInst::FCMP_OLT>},
    {"islessequal", compare<CmpInst::FCMP_OLE>},
    {"islessgreater", compare<CmpInst::FCMP_ONE>},
    {"isordered", compare<CmpInst::FCMP_ORD>},
    {"isunordered", compare<CmpInst::FCMP_UNO>},
    {"isfinite", compareWithInfinity<CmpInst::FCMP_OLT>},
    {"isinf", compareWithInfinity<CmpInst::FCMP_OEQ>},
    {"isnan", compareWithInfinity<CmpInst::FCMP_UNO>},
    {"isnormal", isNormal},
    {"signbit", signBit},
    {"any", combineSigns<Instruction::Or>},
    {"all", combineSigns<Instruction::And>},
    {"dot", dot},
    {"dot_acc_sat", dot},
    {"dot_4x8packed_*", packedDot},
    {"dot_acc_sat_4x8packed_*", packedDot},
    {"bitfield_insert", insertBits},
    {"bitfield_extract_signed", extractBits<Instruction::AShr>},
    {"bitfield_extract_unsigned", extractBits<Instruction::LShr>},
    {"bit_reverse",
     [](Call &call) -> Value * { return call.CreateUnaryIntrinsic(Intrinsic::bitreverse, call.integers(0)); }},
};

std::vector<Rule> collectRules() {
  std::vector<Rule> rules(std::begin(others), std::end(others));
  for (const std::string_view name : namesakes) rules.push_back({name, namesake});
  for (const std::string_view name : namesakesBySign) rules.push_back({name, namesakeBySign});
  return rules;
}

} // namespace

std::span<const Rule> numericRules() {
  static const std::vector<Rule> rules = collectRules();
  return rules;
}

} // namespace weft::ir
