#include "jit/vectorizer/Records.h"

#include "jit/vectorizer/Shuffles.h"
#include "jit/vectorizer/Widen.h"

using namespace llvm;

namespace weft::jit {
namespace {

Values operandsAt(ArrayRef<Value *> users, unsigned operand) {
  return Values(map_range(users, [&](Value *user) { return cast<User>(user)->getOperand(operand); }));
}

Values incomingFrom(ArrayRef<Value *> phis, const BasicBlock *from) {
  return Values(map_range(phis, [&](Value *phi) { return cast<PHINode>(phi)->getIncomingValueForBlock(from); }));
}

} // namespace

Records::Records(const Structure &region, const Shapes &shapes, const AccessPlan &accesses)
    : region(region), shapes(shapes) {
  for (const auto &[anchor, access] : accesses)
    if (const size_t members = access.set.members.size();
        access.kind == Access::Kind::Dense && members > 1 && elementStride(shapes, *anchor) == int64_t(members))
      add(Record(map_range(access.set.members, [](const auto &member) -> Value * { return member.access; })));
  if (records.empty()) return;
  for (BasicBlock *block : region.order.blocks())
    for (Instruction &instruction : *block)
      if (!contains(&instruction) && isWidenable(instruction)) addTwinsOf(instruction);

  // One record that has to be taken apart takes along all that it is computed from, or goes into.
  for (bool changed = true; changed;) {
    changed = false;
    for (const Record &record : concat<Record>(records, reverse(records))) {
      if (!contains(record[0]) || needsNoShuffles(record)) continue;
      for (const Value *member : record) places.erase(member);
      changed = true;
    }
  }
}

void Records::add(Record record) {
  for (const auto [member, value] : enumerate(records.emplace_back(std::move(record))))
    places[value] = {&records.back(), static_cast<unsigned>(member)};
}

bool Records::isRecord(const Record &values) const {
  const Record *record = places.lookup(values[0]).record;
  return record && *record == values;
}

/// Whether `other` does to another member what `first` does to the first.
bool Records::isTwin(const Instruction &first, const Instruction &other, unsigned member) const {
  if (contains(&other) || other.getParent() != first.getParent() || !other.isSameOperationAs(&first) ||
      !other.hasSameSubclassOptionalData(&first))
    return false;
  return all_of(zip(first.operand_values(), other.operand_values()), [&](auto pair) {
    const auto [left, right] = pair;
    if (const Place place = places.lookup(left); place.record)
      return place.member == 0 && member < place.record->size() && (*place.record)[member] == right;
    if (!shapes[left].varies[X]) return left == right;
    return isa<PHINode>(left) && isa<PHINode>(right) && !contains(right);
  });
}

void Records::addTwinsOf(Instruction &first) {
  const auto source = find_if(first.operand_values(), [&](const Value *operand) { return contains(operand); });
  if (source == first.value_op_end() || places.at(*source).member != 0) return;
  Record twins = {&first};
  for (Value *member : drop_begin(*places.at(*source).record)) {
    const auto twin = find_if(member->users(), [&](User *user) {
      return !is_contained(twins, user) && isTwin(first, *cast<Instruction>(user), twins.size());
    });
    if (twin == member->user_end()) return;
    twins.push_back(*twin);
  }
  for (const Use &operand : first.operands())
    if (const Record phis = operandsAt(twins, operand.getOperandNo());
        shapes[operand].varies[X] && none_of(phis, [&](const Value *phi) { return contains(phi); }) &&
        SmallPtrSet<Value *, 4>(from_range, phis).size() == phis.size())
      add(phis);
  add(std::move(twins));
}

bool Records::needsNoShuffles(const Record &record) const {
  const auto &first = *cast<Instruction>(record[0]);
  const Loop *loop = region.loops.getLoopFor(first.getParent());
  const auto fits = [&](const Value *value) {
    const auto &member = *cast<Instruction>(value);
    return member.getParent() == first.getParent() && member.getType() == first.getType() &&
           shapes[&member] == shapes[&first] && !shapes[&member].hasScalarForm() &&
           all_of(member.users(), [&](const User *user) {
             return contains(user) || (isa<PHINode>(user) && loop && !loop->contains(cast<PHINode>(user)));
           });
  };
  if (!all_of(record, fits)) return false;
  if (isa<LoadInst>(first)) return true;
  if (isa<StoreInst>(first)) return isRecord(operandsAt(record, 0));
  if (isa<PHINode>(first))
    return loop && loop->getHeader() == first.getParent() && !shapes.hasDivergentExit(*loop) &&
           !shapes.deferrals().isDivergentJoin(first.getParent()) &&
           isRecord(incomingFrom(record, loop->getLoopLatch()));
  return all_of(first.operands(), [&](const Use &operand) {
    return !shapes[operand].varies[X] || isRecord(operandsAt(record, operand.getOperandNo()));
  });
}

Value *Records::byMember(Value *value, TileValues &values, Part part) const {
  const auto [record, member] = places.lookup(value);
  if (!record) return values.vector(value, part);
  return deinterleave(values.builder,
                      Values(map_range(*record, [&](Value *each) { return values.vector(each, part); })))[member];
}

Value *Records::incoming(PHINode &phi, const BasicBlock &from, TileValues &values, Part part) const {
  Value *value = phi.getIncomingValueForBlock(&from);
  const auto [record, member] = places.lookup(&phi);
  if (!record) return contains(value) ? byMember(value, values, part) : values.piece(value, part, shapes[&phi]);
  Values members = incomingFrom(*record, &from);
  if (isRecord(members)) return values.vector(value, part);
  for (Value *&each : members) each = byMember(each, values, part);
  return interleave(values.builder, members)[member];
}

} // namespace weft::jit
