#include "jit/vectorizer/Spills.h"

#include <llvm/IR/Instructions.h>

using namespace llvm;

namespace weft::jit {
namespace {

constexpr double cyclesPerSpill = 1.5;

double registersOf(const Value &value, const TileCode &code) {
  const Shape &shape = code.shapes[&value];
  const bool isMask = value.getType()->isIntegerTy(1) && code.cpu == abi::CpuLevel::Avx512;
  if (isMask || value.getType()->isVoidTy() || (shape.hasScalarForm() && !value.getType()->isFloatingPointTy()))
    return 0;
  return shape.hasScalarForm() ? 1 : partsOf(code.tile, shape).size() * code.vectorsFor(value.getType());
}

/// For each instruction, the values that it is the last in the order to use. A phi's are used where they come from.
DenseMap<const Instruction *, SmallVector<const Instruction *, 2>> findLastUses(const BlockOrder &order) {
  DenseMap<const Instruction *, const Instruction *> lastUse;
  for (const BasicBlock *block : order.blocks())
    for (const Instruction &user : *block)
      for (const Use &operand : user.operands()) {
        const auto *source = dyn_cast<Instruction>(operand);
        if (!source) continue;
        const auto *phi = dyn_cast<PHINode>(&user);
        const Instruction *end = phi ? phi->getIncomingBlock(operand)->getTerminator() : &user;
        const Instruction *&known = lastUse[source];
        if (!known || order.positionOf(known->getParent()) <= order.positionOf(end->getParent())) known = end;
      }
  DenseMap<const Instruction *, SmallVector<const Instruction *, 2>> freed;
  for (const auto &[value, end] : lastUse) freed[end].push_back(value);
  return freed;
}

/// The spills themselves, and the share of the work that waits for them.
double cyclesBeyond(double registers, double pressure, double work) {
  return pressure > registers ? cyclesPerSpill * (pressure - registers) + 0.3 * work * (1 - registers / pressure) : 0;
}

/// What a loop carries and has no register for is loaded and stored in each turn, however little work there is.
double cyclesToCarry(const BasicBlock &block, double registers, const TileCode &code) {
  if (!code.region.loops.isLoopHeader(&block)) return 0;
  double carried = 0;
  for (const PHINode &phi : block.phis()) carried += registersOf(phi, code);
  return cyclesPerSpill * std::max(0.0, carried - registers);
}

} // namespace

/// A value counts from its definition to its last use. One from outside a loop doesn't count within it, since to reload
/// it costs no more than an operand in memory does.
Spills::Spills(const TileCode &code) : code(code) {
  constexpr size_t soon = 16;
  const Structure &region = code.region;
  const auto freed = findLastUses(region.order);
  DenseMap<const Loop *, double> live;
  for (const BasicBlock *block : region.order.blocks()) {
    const Loop *loop = region.loops.getLoopFor(block);
    auto &[peak, busy] = pressures.emplace_back();
    DenseMap<const Instruction *, size_t> positions;
    for (const auto [position, instruction] : enumerate(*block)) {
      positions[&instruction] = position;
      for (const Instruction *value : freed.lookup(&instruction)) {
        live[region.loops.getLoopFor(value->getParent())] -= registersOf(*value, code);
        const size_t lifetime = position - positions.lookup_or(value, position);
        if (lifetime <= soon) busy += registersOf(*value, code) * lifetime;
      }
      if (!instruction.use_empty()) live[loop] += registersOf(instruction, code);
      peak = std::max(peak, live[loop]);
    }
    busy /= positions.size();
  }
}

double Spills::cyclesIn(const BasicBlock &block, double work, bool isDeep) const {
  const auto [peak, busy] = pressures[code.region.order.positionOf(&block)];
  // Under a mask, a block has its own and that of the lanes that wait. AVX-512 has seven registers for them.
  const double masks = code.shapes.deferrals().at(&block).empty() ? 0 : code.tile.parts();
  if (code.cpu == abi::CpuLevel::Avx512)
    return std::max(cyclesToCarry(block, 28, code), std::min(work, cyclesBeyond(28, peak, work))) +
           (masks > 4 ? 2 * masks : 0);

  // Spills have the load and store units to themselves in a long stretch of arithmetic, and time to spare.
  const size_t accesses = count_if(block, IsaPred<LoadInst, StoreInst>);
  const double exposed = isDeep && masks == 0 && 5 * accesses < block.size() ? 0.45 : 1;
  const double thrashing = busy > 16 ? 2 * work * (1 - 16 / busy) : 0;
  return std::max({thrashing, cyclesToCarry(block, 14, code),
                   std::min(work, exposed * cyclesBeyond(14 - std::min(masks, 8.0), peak, work))});
}

} // namespace weft::jit
