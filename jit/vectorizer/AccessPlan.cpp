#include "jit/vectorizer/AccessPlan.h"

#include <llvm/IR/DataLayout.h>
#include <llvm/IR/Instructions.h>

using namespace llvm;

namespace weft::jit {
namespace {

using Kind = Access::Kind;

constexpr size_t longestRecord = 16;

class Planner {
public:
  Planner(const Shapes &shapes, const Tile &tile, abi::CpuLevel cpu, Effort effort)
      : shapes(shapes), tile(tile), cpu(cpu), effort(effort) {}

  void plan(const Neighbours &set, bool expectsRecords) {
    for (size_t first = 0, count = 0; first < set.members.size(); first += count) {
      Kind kind{};
      const std::pair shuffled = choose(set, first, false);
      std::tie(kind, count) = expectsRecords ? choose(set, first, true) : shuffled;
      Neighbours chosen = set.slice(first, count);
      const Instruction *place = chosen.anchor().access;
      const bool mayGather = kind == Kind::Scattered || shapes[getLoadStorePointerOperand(place)].conditional;
      const bool seeksShortcut = effort.shortcuts && mayGather && count == 1;
      result.try_emplace(place, kind, std::move(chosen),
                         seeksShortcut ? chooseShortcut(*place, shapes, tile, cpu) : Shortcut::None,
                         std::pair(kind, count) != shuffled);
    }
  }

  AccessPlan result;

private:
  /// Shuffles of whole vectors pay while enough of each vector is wanted. Stores with gaps need cheap masks.
  bool isDense(const Instruction &access, int64_t stride, size_t members, bool isRecord) const {
    if (isRecord && std::cmp_equal(members, stride) && members <= longestRecord && isPowerOf2_64(stride)) return true;
    const bool hasMasks = cpu == abi::CpuLevel::Avx512;
    if (isa<StoreInst>(access) && !hasMasks && std::cmp_not_equal(members, stride)) return false;
    return stride <= 4 || (hasMasks && stride <= 16 && stride <= static_cast<int64_t>(4 * members) &&
                           (isPowerOf2_64(stride) || stride <= 8));
  }

  /// The elements in a block's row. Up to 16 bytes, the transposition stays within 128-bit lanes, where AVX2 is fast.
  size_t blockLength(const Instruction &access, size_t available, bool isRecord) const {
    const uint64_t bytes = isRecord || cpu == abi::CpuLevel::Avx512 ? abi::vectorBits(cpu) / 8 : 16;
    return bit_floor(std::min<size_t>({available, isRecord ? longestRecord : tile.lanes, bytes / accessSize(access)}));
  }

  /// The kind of access for the members from `first` on, and how many of them it takes.
  std::pair<Kind, size_t> choose(const Neighbours &set, size_t first, bool isRecord) const {
    const Instruction &access = *set.members[first].access;
    const Shape &address = shapes[getLoadStorePointerOperand(&access)];
    if (!address.varies[X]) return {Kind::Scalar, 1};

    const int64_t stride = elementStride(shapes, access).value_or(0);
    if (findExchange(shapes, access)) return {Kind::Exchanged, 1};
    if (stride == -1) return {Kind::Reversed, 1};
    if (stride > 0) {
      const auto inRecord = [&](const auto &member) { return member.index - set.members[first].index < stride; };
      const size_t members = count_if(drop_begin(set.members, first), inRecord);
      if (isDense(access, stride, members, isRecord)) return {Kind::Dense, members};
    }
    if (const size_t length = blockLength(access, set.runLength(first), isRecord); length > 1)
      return {Kind::Blocks, length};
    const bool fillsColumns = address.isLinear() && address.stride[Y] == static_cast<int64_t>(accessSize(access));
    return {fillsColumns && tile.rows >= 4 && tile.rows <= tile.lanes ? Kind::Columns : Kind::Scattered, 1};
  }

  const Shapes &shapes;
  const Tile &tile;
  abi::CpuLevel cpu;
  Effort effort;
};

} // namespace

bool hasMaskedMoves(abi::CpuLevel cpu, uint64_t size) {
  return cpu == abi::CpuLevel::Avx512 || (cpu == abi::CpuLevel::Avx2 && size >= 4);
}

bool hasCheapMasks(abi::CpuLevel cpu, const Instruction &access) {
  return cpu == abi::CpuLevel::Avx512 || (hasMaskedMoves(cpu, accessSize(access)) && isa<LoadInst>(access));
}

std::optional<Exchange> findExchange(const Shapes &shapes, const Instruction &access) {
  auto *address = dyn_cast<GetElementPtrInst>(getLoadStorePointerOperand(const_cast<Instruction *>(&access)));
  if (!address || address->getNumIndices() != 1 || shapes[address].hasScalarForm() ||
      shapes[address->getPointerOperand()].varies[X] ||
      access.getDataLayout().getTypeAllocSize(address->getSourceElementType()) != accessSize(access))
    return std::nullopt;
  Value *index = address->getOperand(1);
  CastInst *extension = isa<SExtInst, ZExtInst>(index) ? cast<CastInst>(index) : nullptr;
  const auto *mix = dyn_cast<BinaryOperator>(extension ? extension->getOperand(0) : index);
  if (!mix || mix->getOpcode() != Instruction::Xor || mix->getType()->getIntegerBitWidth() < 8) return std::nullopt;
  for (const unsigned side : {0, 1}) {
    const Exchange exchange{address, extension, mix->getOperand(side), mix->getOperand(1 - side)};
    if (shapes[exchange.id].isLinear() && shapes[exchange.id].stride[X] == 1 && !shapes[exchange.distance].varies[X])
      return exchange;
  }
  return std::nullopt;
}

std::optional<int64_t> elementStride(const Shapes &shapes, const Instruction &access) {
  const std::optional<int64_t> bytes = shapes[getLoadStorePointerOperand(&access)].stride[X];
  const auto size = static_cast<int64_t>(accessSize(access));
  return bytes && *bytes % size == 0 ? std::optional(*bytes / size) : std::nullopt;
}

AccessPlan planAccesses(const Structure &region, const Shapes &shapes, const Tile &tile, abi::CpuLevel cpu,
                        Effort effort) {
  AAResults *aliases = effort.aliases;
  const auto seeksNeighbours = [&](const Instruction &access) {
    return aliases && shapes[getLoadStorePointerOperand(&access)].varies[X] &&
           std::abs(elementStride(shapes, access).value_or(0)) != 1;
  };
  Planner planner(shapes, tile, cpu, effort);
  for (BasicBlock *block : region.order.blocks()) {
    for (Instruction &access : *block)
      if (isPlainAccess(access) && !seeksNeighbours(access)) planner.plan({{{&access, 0}}}, false);
    if (!aliases) continue;
    for (const Neighbours &set : findNeighbours(*block, region.evolution, *aliases, seeksNeighbours)) {
      // Neighbours lie alike, but the analysis may have found that out for only some of them.
      const auto shapeOf = [&](const auto &member) {
        const Shape &shape = shapes[getLoadStorePointerOperand(member.access)];
        return std::pair(shape.varies, shape.stride[X]);
      };
      if (all_equal(map_range(set.members, shapeOf)))
        planner.plan(set, true);
      else
        for (const size_t index : seq(set.members.size())) planner.plan(set.slice(index, 1), false);
    }
  }
  return std::move(planner.result);
}

bool planForShuffles(AccessPlan &plan, const Shapes &shapes, const Tile &tile, abi::CpuLevel cpu, Effort effort,
                     function_ref<bool(const Instruction *)> isTakenApart) {
  Planner planner(shapes, tile, cpu, effort);
  for (const auto &[anchor, access] : plan)
    if (access.suitsOnlyRecords && isTakenApart(anchor)) planner.plan(access.set, false);
  // Each old anchor is among the members of what replaces its access, but need not be an anchor there.
  for (const Access &access : make_second_range(planner.result))
    for (const auto &member : access.set.members) plan.erase(member.access);
  plan.insert_range(planner.result);
  return !planner.result.empty();
}

} // namespace weft::jit
