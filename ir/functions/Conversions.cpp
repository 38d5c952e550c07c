// Conversions, and the loads and stores of vectors. Their names end in a length and in modes.

#include "ir/functions/Call.h"

using namespace llvm;

namespace weft::ir {
namespace {

/// In the order of SPIR-V's FPRoundingMode.
constexpr StringRef roundings[] = {"_rte", "_rtz", "_rtp", "_rtn"};

std::optional<unsigned> roundingOf(const Call &call) {
  const auto *found = find(roundings, call.ending.take_back(4));
  return found == std::end(roundings) ? std::nullopt : std::optional<unsigned>(found - roundings);
}

/// `convert_TYPE[_sat][_ROUNDING]`
Value *convert(Call &call) {
  const MangledType &from = call.callee.parameters[0];
  const bool toUnsigned = call.ending.starts_with("u"), saturates = call.ending.contains("_sat");
  const auto emit = [&](const Twine &stem) { return call.builtin(stem, call.type, call[0]); };
  const auto rounding = [&](StringRef byDefault) {
    const std::optional<unsigned> stated = roundingOf(call);
    return stated ? roundings[*stated] : byDefault;
  };

  if (call.type->isFPOrFPVectorTy()) {
    if (call.type == call[0]->getType()) return call[0];
    return emit(call.stem({"ConvertSToF", "ConvertUToF", "FConvert"}) + rounding("_rte"));
  }
  if (from.isFloating)
    return emit(Twine(toUnsigned ? "ConvertFToU" : "ConvertFToS") + (saturates ? "_sat" : "") + rounding("_rtz"));
  if (saturates)
    return emit(toUnsigned ? call.stem({"SatConvertSToU", "UConvert_sat"})
                           : call.stem({"SConvert_sat", "SatConvertUToS"}));
  call.require(call.type->isIntOrIntVectorTy() &&
               call.integers(0)->getType()->getWithNewType(call.type->getScalarType()) == call.type);
  return call.CreateIntCast(call[0], call.type, !from.isUnsigned);
}

/// (offset, pointer)
Value *load(Call &call) {
  if (!call.type->isVectorTy()) return call.builtin("ocl_vload_half", call.type, call.arguments);
  return call.builtin(call.stem(), call.type, {call[0], call[1], call.getInt32(componentCount(call.type))});
}

/// (value, offset, pointer)
Value *store(Call &call) {
  const std::string stem = call[0]->getType()->isVectorTy() ? call.stem() : "ocl_vstore_half";
  const std::optional<unsigned> rounding = roundingOf(call);
  if (!rounding) return call.builtin(stem, call.type, call.arguments);
  return call.builtin(stem + "_r", call.type, {call[0], call[1], call[2], call.getInt32(*rounding)});
}

constexpr Rule rules[] = {
    {"convert_*", convert},
    {"intel_convert_bfloat16*", direct, {"ConvertFToBF16INTEL"}},
    {"intel_convert_as_bfloat16*", direct, {"ConvertBF16ToFINTEL"}},
    {"vload_half*", load, {"ocl_vload_halfn"}},
    {"vloada_half*", load, {"ocl_vloada_halfn"}},
    {"vload*", load, {"ocl_vloadn"}},
    {"vstore_half*", store, {"ocl_vstore_halfn"}},
    {"vstorea_half*", store, {"ocl_vstorea_halfn"}},
    {"vstore*", store, {"ocl_vstoren"}},
};

} // namespace

std::span<const Rule> conversionRules() { return rules; }

} // namespace weft::ir
