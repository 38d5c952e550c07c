// Loading and storing vectors, and choosing among their components.

#include "builtins/Call.h"

using namespace llvm;

namespace weft::builtins {
namespace {

/// In an aligned array, a vector of three takes the room of four.
enum Layout : bool { Packed, Aligned };

Value *addressOf(Call &call, Type *type, Value *base, Value *offset, Layout layout) {
  const unsigned count = componentCount(type);
  Type *element = ArrayType::get(type->getScalarType(), layout == Aligned && count == 3 ? 4 : count);
  return call.CreateGEP(element, base, call.CreateZExt(offset, call.getInt64Ty()));
}

Value *load(Call &call) { return call.load(call.type, addressOf(call, call.type, call[1], call[0], Packed)); }

Value *store(Call &call) {
  call.store(call[0], addressOf(call, call[0]->getType(), call[2], call[1], Packed));
  return nullptr;
}

template <Layout Kind> Value *loadHalves(Call &call) {
  Type *halves = call.type->getWithNewType(call.getHalfTy());
  return call.convert(call.load(halves, addressOf(call, halves, call[1], call[0], Kind)), call.type);
}

template <Layout Kind> Value *storeHalves(Call &call) {
  const auto rounding = call.operands.size() > 3 ? static_cast<Rounding>(cast<ConstantInt>(call[3])->getZExtValue())
                                                 : Rounding::NearestEven;
  Type *halves = call[0]->getType()->getWithNewType(call.getHalfTy());
  Value *rounded = call.convert(call[0], halves, rounding);
  call.store(rounded, addressOf(call, halves, call[2], call[1], Kind));
  return nullptr;
}

bool hasRoundingMode(const CallInst &call) {
  const auto *mode = dyn_cast<ConstantInt>(call.getArgOperand(3));
  return mode && mode->getZExtValue() <= static_cast<unsigned>(Rounding::Downward);
}

/// Each bit of the index halves the candidates, so the bits above them are ignored, as they must be.
Value *choose(Call &call, Call::Values candidates, Value *index) {
  for (uint64_t bit = 1; candidates.size() > 1; bit *= 2) {
    Value *isSet = call.CreateIsNotNull(call.CreateAnd(index, bit));
    for (size_t pair = 0; pair < candidates.size() / 2; ++pair)
      candidates[pair] = call.CreateSelect(isSet, candidates[2 * pair + 1], candidates[2 * pair]);
    candidates.truncate(candidates.size() / 2);
  }
  return candidates.front();
}

Value *shuffle(Call &call) {
  Call::Values candidates, results;
  for (Value *source : drop_end(call.operands)) candidates.append(call.components(source));
  for (Value *index : call.components(call.operands.back())) {
    const auto *constant = dyn_cast<ConstantInt>(index);
    results.push_back(constant ? candidates[constant->getZExtValue() % candidates.size()]
                               : choose(call, candidates, index));
  }
  return call.compose(results);
}

bool canShuffle(const CallInst &call) {
  const Type *source = call.getArgOperand(0)->getType();
  const unsigned maskIndex = call.arg_size() - 1;
  const Type *mask = call.getArgOperand(maskIndex)->getType();
  return source == call.getArgOperand(maskIndex - 1)->getType() && isPowerOf2_32(componentCount(source)) &&
         source->getScalarType() == call.getType()->getScalarType() && mask->getScalarSizeInBits() >= 8 &&
         componentCount(mask) == componentCount(call.getType());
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
    {"ocl_vloadn", "A:ipk", load},
    {"ocl_vstoren", "v:Aip", store},
    {"ocl_vload_half", "F:ip", loadHalves<Packed>},
    {"ocl_vload_halfn", "F:ipk", loadHalves<Packed>},
    {"ocl_vloada_halfn", "F:ipk", loadHalves<Aligned>},
    {"ocl_vstore_half", "v:Fip", storeHalves<Packed>},
    {"ocl_vstore_halfn", "v:Fip", storeHalves<Packed>},
    {"ocl_vstorea_halfn", "v:Fip", storeHalves<Aligned>},
    {"ocl_vstore_half_r", "v:Fipk", storeHalves<Packed>, hasRoundingMode},
    {"ocl_vstore_halfn_r", "v:Fipk", storeHalves<Packed>, hasRoundingMode},
    {"ocl_vstorea_halfn_r", "v:Fipk", storeHalves<Aligned>, hasRoundingMode},
    {"ocl_shuffle", "a:an", shuffle, canShuffle},
    {"ocl_shuffle2", "a:aan", shuffle, canShuffle},
    {"ocl_bitselect", "A:AAA", selectBits},
    {"ocl_select", "A:AAI", select},
    {"ocl_prefetch", "v:pi", [](Call &) -> Value * { return nullptr; }},
};

} // namespace

std::span<const Builtin> vectorBuiltins() { return table; }

} // namespace weft::builtins
