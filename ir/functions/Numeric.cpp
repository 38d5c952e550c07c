// Math, integer, common, geometric and relational functions.

#include "ir/Operations.h"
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

template <CmpInst::Predicate Predicate> Value *classify(Call &call) {
  return call.truth(compareWithInfinity(call, Predicate, call.floats(0)));
}

template <Instruction::BinaryOps Combine> Value *combineSigns(Call &call) {
  return call.truth(call.CreateIsNeg(fold(call, Combine, call.integers(0))));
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

/// (base, insert, offset, count)
Value *insertField(Call &call) {
  call.require(call.integers(0)->getType() == call.type);
  return insertBits(call, call[0], call.argument(1, call.type), {call.word(2), call.word(3)});
}

/// (base, offset, count)
template <Instruction::BinaryOps Shift> Value *extractField(Call &call) {
  return extractBits(call, Shift, call.integers(0), {call.word(1), call.word(2)});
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
    {"isfinite", classify<CmpInst::FCMP_OLT>},
    {"isinf", classify<CmpInst::FCMP_OEQ>},
    {"isnan", classify<CmpInst::FCMP_UNO>},
    {"isnormal", [](Call &call) { return call.truth(isNormal(call, call.floats(0))); }},
    {"signbit", [](Call &call) { return call.truth(signBit(call, call.floats(0))); }},
    {"any", combineSigns<Instruction::Or>},
    {"all", combineSigns<Instruction::And>},
    {"dot", dot},
    {"dot_acc_sat", dot},
    {"dot_4x8packed_*", packedDot},
    {"dot_acc_sat_4x8packed_*", packedDot},
    {"bitfield_insert", insertField},
    {"bitfield_extract_signed", extractField<Instruction::AShr>},
    {"bitfield_extract_unsigned", extractField<Instruction::LShr>},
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
