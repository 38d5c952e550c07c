#include "jit/analysis/Neighbours.h"

#include <llvm/Analysis/AliasAnalysis.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/IR/DataLayout.h>
#include <llvm/IR/Instructions.h>

using namespace llvm;

namespace weft::jit {
namespace {

/// Bounds on the work for each instruction, which keep the search linear in the size of the block.
constexpr size_t maxOpenSets = 16;
constexpr size_t maxMembers = 64;

/// Sets that may still grow. They meet the instructions in the order in which members are moved away from the anchor:
/// forward for loads, backward for stores.
class Search {
public:
  Search(ScalarEvolution &addresses, AAResults &aliases, std::vector<Neighbours> &found)
      : addresses(addresses), aliases(aliases), found(found) {}

  void add(Instruction &access) {
    const bool joined = any_of(reverse(open), [&](Open &set) { return tryToJoin(set, access); });
    if (joined) return;
    if (open.size() == maxOpenSets) open.erase(open.begin());
    open.push_back({.position = found.size()});
    found.push_back({{{&access, 0}}});
  }

  /// Members that come later have to move past `obstacle`.
  void pass(Instruction &obstacle) {
    for (Open &set : open)
      if (found[set.position].members.back().access != &obstacle) set.obstacles.push_back(&obstacle);
    erase_if(open, [](const Open &set) { return set.obstacles.size() > 4 * maxMembers; });
  }

private:
  struct Open {
    size_t position;
    SmallVector<Instruction *> obstacles;
  };

  bool tryToJoin(const Open &set, Instruction &access) {
    auto &members = found[set.position].members;
    const auto size = static_cast<int64_t>(accessSize(access));
    if (members.size() == maxMembers || accessSize(*members[0].access) != accessSize(access)) return false;
    const auto addressOf = [&](Instruction *member) { return addresses.getSCEV(getLoadStorePointerOperand(member)); };
    const std::optional<APInt> distance =
        addresses.computeConstantDifference(addressOf(&access), addressOf(members[0].access));
    if (!distance || distance->abs().uge(maxMembers * size) || distance->srem(size) != 0) return false;

    const int64_t index = distance->getSExtValue() / size;
    const auto conflicts = [&](Instruction *obstacle) {
      const ModRefInfo effect = aliases.getModRefInfo(obstacle, MemoryLocation::get(&access));
      return isa<StoreInst>(access) ? isModOrRefSet(effect) : isModSet(effect);
    };
    if (any_of(members, [&](const auto &member) { return member.index == index; }) || any_of(set.obstacles, conflicts))
      return false;
    members.push_back({&access, index});
    return true;
  }

  ScalarEvolution &addresses;
  AAResults &aliases;
  std::vector<Neighbours> &found;
  SmallVector<Open> open;
};

} // namespace

const Neighbours::Member &Neighbours::anchor() const {
  const auto earlier = [](const Member &left, const Member &right) { return left.access->comesBefore(right.access); };
  return isa<LoadInst>(members[0].access) ? *min_element(members, earlier) : *max_element(members, earlier);
}

Neighbours Neighbours::slice(size_t first, size_t count) const {
  Neighbours result;
  for (const Member &member : ArrayRef(members).drop_front(first).take_front(count))
    result.members.push_back({member.access, member.index - members[first].index});
  return result;
}

size_t Neighbours::runLength(size_t first) const {
  size_t last = first;
  while (last + 1 < members.size() && members[last + 1].index == members[last].index + 1) ++last;
  return last - first + 1;
}

bool isPlainAccess(const Instruction &instruction) {
  if (!isa<LoadInst, StoreInst>(instruction) || instruction.isAtomic() || instruction.isVolatile()) return false;
  Type *type = getLoadStoreType(&instruction);
  return (type->isIntOrPtrTy() || type->isFloatingPointTy()) &&
         instruction.getDataLayout().getTypeSizeInBits(type) == 8 * accessSize(instruction);
}

uint64_t accessSize(const Instruction &access) {
  return access.getDataLayout().getTypeAllocSize(getLoadStoreType(&access));
}

std::vector<Neighbours> findNeighbours(BasicBlock &block, ScalarEvolution &addresses, AAResults &aliases,
                                       function_ref<bool(const Instruction &)> wanted) {
  std::vector<Neighbours> found;
  Search loads(addresses, aliases, found);
  for (Instruction &instruction : block) {
    if (isa<LoadInst>(instruction) && isPlainAccess(instruction) && wanted(instruction)) loads.add(instruction);
    if (instruction.mayWriteToMemory()) loads.pass(instruction);
  }
  Search stores(addresses, aliases, found);
  for (Instruction &instruction : reverse(block)) {
    if (isa<StoreInst>(instruction) && isPlainAccess(instruction) && wanted(instruction)) stores.add(instruction);
    if (instruction.mayReadOrWriteMemory()) stores.pass(instruction);
  }
  for (Neighbours &set : found) {
    sort(set.members, [](const auto &left, const auto &right) { return left.index < right.index; });
    set = set.slice(0, set.members.size());
  }
  return found;
}

} // namespace weft::jit
