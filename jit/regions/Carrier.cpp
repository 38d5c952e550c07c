#include "jit/regions/Carrier.h"

#include "builtins/group/Primitives.h"
#include "jit/analysis/Lifetime.h"
#include "jit/analysis/Shapes.h"

#include <llvm/ADT/EquivalenceClasses.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace weft::jit {
namespace {

constexpr StringLiteral sharedAttribute = "weft-shared";

/// In instructions. Most of them end up scalar, and an address that is recomputed keeps its shape.
constexpr unsigned maxRecomputation = 48;
constexpr size_t maxSharers = 6;

/// Integers of odd sizes, bools among them, are saved in whole bytes.
Type *savedType(const Instruction &value) {
  Type *type = value.getType();
  return type->isIntegerTy() ? IntegerType::get(type->getContext(), value.getDataLayout().getTypeAllocSizeInBits(type))
                             : type;
}

uint64_t savedSize(const Instruction &value) { return value.getDataLayout().getTypeAllocSize(value.getType()); }

} // namespace

SharedValue createSharedValue(Module &module, Type *type, const Twine &name) {
  const auto create = [&](const Twine &fullName) {
    auto *variable = new GlobalVariable(module, type, false, GlobalValue::ExternalLinkage, nullptr, fullName);
    variable->addAttribute(sharedAttribute);
    return variable;
  };
  return {create(name), create(name + ".next")};
}

bool isSharedValue(const Value *address) {
  const auto *variable = dyn_cast_or_null<GlobalVariable>(address);
  return variable && variable->hasAttribute(sharedAttribute);
}

bool Carrier::isUniform(const Instruction *value) const { return shapes && (*shapes)[value].isUniform(); }

/// Empty unless the value follows from state, arguments and uniform values alone. Those still have the values at the
/// barrier that it was computed from: its definition lies on every path from theirs to the barrier.
std::optional<unsigned> Carrier::recomputationCost(Instruction *value) {
  if (const auto known = costs.find(value); known != costs.end()) return known->second;
  std::optional<unsigned> cost;
  if (builtins::asStateRead(value)) {
    cost = 0;
  } else if (recomputes && isArithmetic(*value)) {
    cost = 1;
    for (Value *operand : value->operand_values()) {
      auto *source = dyn_cast<Instruction>(operand);
      if (!source || !cost) continue;
      const std::optional<unsigned> own = recomputationCost(source);
      if (own && *cost + *own <= maxRecomputation)
        *cost += *own;
      else if (own || !isUniform(source))
        cost.reset();
    }
  }
  return costs[value] = cost;
}

void Carrier::require(Instruction *value) {
  if (!required.insert(value).second) return;
  if (recomputationCost(value)) {
    for (Value *operand : value->operand_values())
      if (auto *source = dyn_cast<Instruction>(operand)) require(source);
  } else if (isUniform(value)) {
    sharedValues[value] = createSharedValue(*value->getModule(), value->getType(), "weft.shared");
  } else {
    arrays[value] = 0;
  }
}

void Carrier::assignArrays() {
  EquivalenceClasses<Instruction *> sharers;
  for (Instruction *value : arrays.keys()) sharers.insert(value);
  const auto canShare = [&](Instruction *left, Instruction *right) {
    SmallVector<Lifetime, 4> lifetimes;
    for (Instruction *side : {left, right})
      for (const Instruction *member : sharers.members(side)) {
        Lifetime own(*member);
        if (lifetimes.size() == maxSharers ||
            any_of(lifetimes, [&](const Lifetime &each) { return each.overlaps(own); }))
          return false;
        lifetimes.push_back(std::move(own));
      }
    return true;
  };
  for (Instruction *value : arrays.keys())
    if (shapes && isa<PHINode>(value))
      for (Value *operand : value->operand_values())
        if (auto *source = dyn_cast<Instruction>(operand);
            isSaved(source) && !sharers.isEquivalent(value, source) && canShare(value, source))
          sharers.unionSets(value, source);

  for (auto &[value, array] : arrays)
    if (sharers.getLeaderValue(value) == value) array = scratch.addArray(savedSize(*value), Align(1));
  for (auto &[value, array] : arrays) array = arrays.lookup(sharers.getLeaderValue(value));
}

bool Carrier::isInPlace(Instruction *value, function_ref<bool(BasicBlock *)> isInRegion) const {
  const auto *phi = dyn_cast<PHINode>(value);
  return phi && all_of(phi->incoming_values(), [&](const Use &incoming) {
           auto *source = dyn_cast<Instruction>(incoming);
           return !isInRegion(phi->getIncomingBlock(incoming)) ||
                  (isSaved(source) && arrays.lookup(source) == arrays.lookup(value));
         });
}

void Carrier::save(IRBuilderBase &builder, Instruction *value, Value *copy) const {
  Value *address = elementAddress(builder, arrays.lookup(value), savedSize(*value));
  builder.CreateAlignedStore(builder.CreateZExt(copy, savedType(*value)), address, Align(1));
}

Value *Carrier::load(IRBuilderBase &builder, Instruction *value) const {
  Value *address = elementAddress(builder, arrays.lookup(value), savedSize(*value));
  return builder.CreateTrunc(builder.CreateAlignedLoad(savedType(*value), address, Align(1)), value->getType());
}

Value *Carrier::restore(IRBuilderBase &builder, Value *value, DenseMap<Value *, Value *> &restored) const {
  auto *original = dyn_cast<Instruction>(value);
  if (!original) return value;
  if (Value *known = restored.lookup(value)) return known;

  if (isSaved(original)) return restored[value] = load(builder, original);
  if (const auto *shared = sharedValues.find(original); shared != sharedValues.end()) {
    LoadInst *load = builder.CreateLoad(value->getType(), shared->second.current);
    if (value->getType()->isIntegerTy())
      if (const ConstantRange range = ranges.getSignedRange(ranges.getSCEV(value));
          !range.isFullSet() && !range.isEmptySet())
        load->setMetadata(LLVMContext::MD_range,
                          MDBuilder(value->getContext()).createRange(range.getLower(), range.getUpper()));
    return restored[value] = load;
  }
  Instruction *copy = original->clone();
  for (Use &operand : copy->operands()) operand = restore(builder, operand, restored);
  return restored[value] = builder.Insert(copy);
}

} // namespace weft::jit
