#include "jit/vectorizer/Indexing.h"

#include "jit/analysis/Addresses.h"
#include "jit/analysis/Neighbours.h"
#include "jit/regions/Scratch.h"

#include <llvm/IR/ConstantRange.h>

#include <numeric>

using namespace llvm;

namespace weft::jit {

std::optional<Indexing> Indexing::of(const Instruction &access, const Shapes &shapes) {
  const std::optional<AddressSum> address = splitAddress(access);
  if (!address || shapes[address->root].varies[X]) return std::nullopt;
  Indexing result;
  result.root = address->root;
  result.constantBytes = address->constant.getSExtValue();

  for (const auto &[value, scale] : address->terms)
    (shapes[value].varies[X] ? result.varying : result.shared).push_back({value, scale.getSExtValue()});
  if (result.varying.empty()) return std::nullopt;
  result.unitSize = static_cast<int64_t>(accessSize(access));
  for (const Term &term : result.varying) result.unitSize = std::gcd(result.unitSize, term.scale % result.unitSize);
  for (Term &term : result.varying) term.scale /= result.unitSize;

  result.isSmall = !isa<PHINode, SelectInst>(result.root) && isInScratch(result.root);
  result.type = IntegerType::get(access.getContext(), result.isSmall ? 32 : 64);
  Term &first = result.varying[0];
  const auto *extension = isa<SExtInst, ZExtInst>(first.value) ? cast<CastInst>(first.value) : nullptr;
  if (!result.isSmall && result.varying.size() == 1 && first.scale == 1 && extension &&
      extension->getSrcTy()->isIntegerTy(32) && extension->getDestTy()->isIntegerTy(64)) {
    result.type = cast<IntegerType>(extension->getSrcTy());
    result.isSigned = isa<SExtInst>(extension) || extension->hasNonNeg();
    first.value = extension->getOperand(0);
  }
  return result;
}

uint64_t Indexing::bound(const Shapes &shapes) const {
  ConstantRange sum(APInt(64, 0));
  for (const auto &[value, scale] : varying)
    sum = sum.add(shapes.rangeOf(value).sextOrTrunc(64).multiply(APInt(64, scale, true)));
  return sum.getUnsignedMax().getLimitedValue(UINT32_MAX) + 1;
}

Value *Indexing::indices(TileValues &values, Part part) const {
  IRBuilderBase &builder = values.builder;
  Type *vectorType = FixedVectorType::get(type, values.tile.lanes);
  Value *sum = nullptr;
  for (const auto &[value, scale] : varying) {
    Value *term = builder.CreateSExtOrTrunc(values.vector(value, part), vectorType);
    if (scale != 1) term = builder.CreateMul(term, ConstantInt::getSigned(vectorType, scale, true));
    sum = sum ? builder.CreateAdd(sum, term) : term;
  }
  return builder.CreateFreeze(sum);
}

Value *Indexing::addressOf(TileValues &values, Part part, Value *index) const {
  IRBuilderBase &builder = values.builder;
  Value *offset = builder.getInt64(constantBytes);
  for (const auto &[value, scale] : shared) {
    Value *term = builder.CreateSExtOrTrunc(values.scalar(value, part.row), builder.getInt64Ty());
    offset = builder.CreateAdd(offset, builder.CreateMul(term, builder.getInt64(scale)));
  }
  index = builder.CreateIntCast(index, builder.getInt64Ty(), isSigned);
  offset = builder.CreateAdd(offset, builder.CreateMul(index, builder.getInt64(unitSize)));
  if (isSmall) offset = builder.CreateSExt(builder.CreateTrunc(offset, type), offset->getType());
  return builder.CreatePtrAdd(values.scalar(root, part.row), offset);
}

Value *Indexing::isUnbroken(IRBuilderBase &builder, Value *first, unsigned count) const {
  if (type->getBitWidth() == 64 || isSmall) return builder.getTrue();
  return isSigned ? builder.CreateICmpSLE(first, builder.getInt32(INT32_MAX - count))
                  : builder.CreateICmpULE(first, builder.getInt32(UINT32_MAX - count));
}

} // namespace weft::jit
