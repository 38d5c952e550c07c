#include "jit/vectorizer/Mask.h"

#include <llvm/ADT/SetVector.h>

using namespace llvm;

namespace weft::jit {

Value *Mask::covering(IRBuilderBase &builder, Part part, const Shape &shape) const {
  SmallSetVector<Value *, 8> covered;
  for (const auto [index, lanes] : enumerate(vectors))
    if ((!shape.varies[Y] || index / columns == part.row) && (!shape.varies[X] || index % columns == part.column))
      covered.insert(lanes);
  return covered.empty() ? nullptr : builder.CreateOr(covered.getArrayRef());
}

Value *Mask::any(IRBuilderBase &builder) const {
  return isFull() ? builder.getTrue() : anyLane(builder, covering(builder, {}, {}));
}

SmallVector<Part> partsOf(const Tile &tile, const Shape &shape) {
  SmallVector<Part> parts;
  for (unsigned row = 0; row < (shape.varies[Y] ? tile.rows : 1); ++row)
    for (unsigned column = 0; column < (shape.varies[X] ? tile.columns : 1); ++column) parts.push_back({row, column});
  return parts;
}

SmallVector<Part> allParts(const Tile &tile) { return partsOf(tile, Shape::varying(true, true)); }

Value *laneBits(IRBuilderBase &builder, Value *lanes) {
  return builder.CreateBitCast(lanes, builder.getIntNTy(cast<FixedVectorType>(lanes->getType())->getNumElements()));
}

Value *anyLane(IRBuilderBase &builder, Value *lanes) { return builder.CreateIsNotNull(laneBits(builder, lanes)); }

Value *allLanes(IRBuilderBase &builder, Value *lanes) {
  Value *bits = laneBits(builder, lanes);
  return builder.CreateICmpEQ(bits, Constant::getAllOnesValue(bits->getType()));
}

Value *divert(IRBuilderBase &builder, Value *wanted, Value *address, Value *spare) {
  Value *chosen = builder.CreateSelect(wanted, address, spare);
  if (auto *select = dyn_cast<SelectInst>(chosen))
    select->setMetadata(LLVMContext::MD_unpredictable, MDNode::get(builder.getContext(), {}));
  return chosen;
}

} // namespace weft::jit
