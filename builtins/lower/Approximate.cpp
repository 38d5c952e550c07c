// OpenCL.std's functions that are not exact, and the choice among their implementations.

#include "builtins/Accuracy.h"
#include "builtins/Call.h"
#include "weft/Error.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/PatternMatch.h>

#include <cmath>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace weft::builtins {
namespace {

constexpr StringRef maxErrorAttribute = "fpbuiltin-max-error";

/// `exp` for `ocl_exp`, `ocl_native_exp` and `ocl_half_exp`.
StringRef functionOf(StringRef stem) { return stem.rsplit('_').second; }

/// Empty if the call states no bound.
std::optional<Implementation> boundImplementation(const CallInst &call, StringRef function) {
  const Attribute attribute = call.getFnAttr(maxErrorAttribute);
  const Accuracy *accuracy = findAccuracy(function);
  if (!attribute.isValid() || !accuracy) return std::nullopt;

  const unsigned bits = call.getType()->getScalarSizeInBits();
  double maxError = 0;
  if (to_float(attribute.getValueAsString(), maxError))
    if (const std::optional<Implementation> fastest = fastestWithin(*accuracy, bits, maxError)) return fastest;
  throw Error(Error::Kind::Unsupported, ("no implementation of " + function + " for " + Twine(bits) +
                                         "-bit floats is within " + attribute.getValueAsString() + " ULP")
                                            .str());
}

std::string prefixed(StringRef prefix, StringRef function) {
  return (prefix + Twine(toUpper(function.front())) + function.drop_front()).str();
}

Value *inDouble(Call &call, StringRef function, Call::Values operands) {
  Type *doubles = call.type->getWithNewType(call.getDoubleTy());
  for (Value *&operand : operands)
    if (operand->getType() == call.type) operand = call.convert(operand, doubles);
  return call.convert(call.library(function, operands), call.type);
}

Value *compute(Call &call, StringRef function, const Call::Values &operands, bool mayBeNative) {
  const bool isNative = mayBeNative && call.type->getScalarType()->isFloatTy();
  const Implementation usual = isNative ? Implementation::Native : Implementation::Standard;
  switch (boundImplementation(call.original, function).value_or(usual)) {
  case Implementation::Native: return call.library(prefixed("native", function), operands);
  case Implementation::Precise: return call.library(prefixed("precise", function), operands);
  case Implementation::InDouble: return inDouble(call, function, operands);
  case Implementation::Standard: break;
  }
  return call.library(function, operands);
}

Value *standard(Call &call) { return compute(call, functionOf(call.stem.name), call.operands, false); }
Value *native(Call &call) { return compute(call, functionOf(call.stem.name), call.operands, true); }

/// For the functions whose native versions meet OpenCL's limits for unsafe math.
Value *relaxable(Call &call) { return call.original.hasApproxFunc() ? native(call) : standard(call); }

/// Null unless the exponent is a small whole number. Each factor of such a power costs at most an ULP.
Value *repeatedProduct(Call &call) {
  constexpr int lowest = -6, highest = 12;
  const APInt *whole = nullptr;
  const APFloat *real = nullptr;
  const double exponent = match(call[1], m_APInt(whole))    ? whole->signedRoundToDouble()
                          : match(call[1], m_APFloat(real)) ? real->convertToDouble()
                                                            : 0;
  if (exponent == 0 || exponent != std::trunc(exponent) || exponent < lowest || exponent > highest ||
      call.original.hasFnAttr(maxErrorAttribute))
    return nullptr;

  Value *square = call.promote(call[0]), *product = nullptr;
  if (exponent < 0) square = call.CreateFDiv(ConstantFP::get(square->getType(), 1), square);
  for (auto bits = static_cast<unsigned>(std::abs(exponent)); bits != 0; bits /= 2) {
    if (bits % 2 != 0) product = product ? call.CreateFMul(product, square) : square;
    square = call.CreateFMul(square, square);
  }
  return call.convert(product, call.type);
}

template <Value *(*Otherwise)(Call &)> Value *power(Call &call) {
  Value *product = repeatedProduct(call);
  return product ? product : Otherwise(call);
}

Value *sineAndCosine(Call &call) {
  const bool mayBeNative = call.original.hasApproxFunc();
  Value *sine = compute(call, "sin", {call[0]}, mayBeNative);
  call.store(compute(call, "cos", {call[0]}, mayBeNative), call[1]);
  return sine;
}

Value *logGammaAndSign(Call &call) {
  call.store(call.library("signOfGamma", call[0], call.type->getWithNewType(call.getInt32Ty())), call[1]);
  return call.library("lgamma", call[0]);
}

constexpr Builtin table[] = {
    {"ocl_acos", "F:F", standard},
    {"ocl_acosh", "F:F", standard},
    {"ocl_acospi", "F:F", standard},
    {"ocl_asin", "F:F", standard},
    {"ocl_asinh", "F:F", standard},
    {"ocl_asinpi", "F:F", standard},
    {"ocl_atan", "F:F", standard},
    {"ocl_atan2", "F:FF", standard},
    {"ocl_atan2pi", "F:FF", standard},
    {"ocl_atanh", "F:F", standard},
    {"ocl_atanpi", "F:F", standard},
    {"ocl_cbrt", "F:F", standard},
    {"ocl_cos", "F:F", relaxable},
    {"ocl_cosh", "F:F", standard},
    {"ocl_cospi", "F:F", standard},
    {"ocl_erf", "F:F", standard},
    {"ocl_erfc", "F:F", standard},
    {"ocl_exp", "F:F", standard},
    {"ocl_exp10", "F:F", relaxable},
    {"ocl_exp2", "F:F", standard},
    {"ocl_expm1", "F:F", standard},
    {"ocl_hypot", "F:FF", standard},
    {"ocl_lgamma", "F:F", standard},
    {"ocl_lgamma_r", "F:Fp", logGammaAndSign},
    {"ocl_log", "F:F", standard},
    {"ocl_log10", "F:F", standard},
    {"ocl_log1p", "F:F", standard},
    {"ocl_log2", "F:F", standard},
    {"ocl_pow", "F:FF", power<relaxable>},
    {"ocl_pown", "F:FN", power<standard>},
    {"ocl_powr", "F:FF", relaxable},
    {"ocl_rootn", "F:FN", standard},
    {"ocl_rsqrt", "F:F", standard},
    {"ocl_sin", "F:F", relaxable},
    {"ocl_sincos", "F:Fp", sineAndCosine},
    {"ocl_sinh", "F:F", standard},
    {"ocl_sinpi", "F:F", standard},
    {"ocl_tan", "F:F", relaxable},
    {"ocl_tanh", "F:F", standard},
    {"ocl_tanpi", "F:F", standard},
    {"ocl_tgamma", "F:F", standard},

    {"ocl_native_cos", "F:F", native},
    {"ocl_native_exp", "F:F", native},
    {"ocl_native_exp10", "F:F", native},
    {"ocl_native_exp2", "F:F", native},
    {"ocl_native_log", "F:F", native},
    {"ocl_native_log10", "F:F", native},
    {"ocl_native_log2", "F:F", native},
    {"ocl_native_powr", "F:FF", native},
    {"ocl_native_rsqrt", "F:F", native},
    {"ocl_native_sin", "F:F", native},
    {"ocl_native_tan", "F:F", native},

    // These have relative limits, which some native versions miss near zeros or for subnormal arguments.
    {"ocl_half_cos", "F:F", standard},
    {"ocl_half_exp", "F:F", native},
    {"ocl_half_exp10", "F:F", native},
    {"ocl_half_exp2", "F:F", native},
    {"ocl_half_log", "F:F", native},
    {"ocl_half_log10", "F:F", native},
    {"ocl_half_log2", "F:F", native},
    {"ocl_half_powr", "F:FF", native},
    {"ocl_half_rsqrt", "F:F", standard},
    {"ocl_half_sin", "F:F", standard},
    {"ocl_half_tan", "F:F", standard},
};

} // namespace

std::span<const Builtin> approximateBuiltins() { return table; }

void checkAccuracy(const CallInst &call, std::string_view stem) {
  boundImplementation(call, stem == "ocl_sincos" ? "sin" : functionOf(stem));
}

} // namespace weft::builtins
