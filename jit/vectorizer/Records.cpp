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

bool movesRecords(const Instruction &anchor, const Access &access, const Shapes &shapes) {
  const int64_t members = std::ssize(access.set.members);
  return access.kind == Access::Kind::Blocks ||
         (access.kind == Access::Kind::Dense && members > 1 && elementStride(shapes, anchor) == members);
}

} // namespace

void Records::findIn(const AccessPlan &accesses) {
  records.clear();
  places.clear();
  for (const auto &[anchor, access] : accesses)
    if (movesRecords(*anchor, access, shapes))
      add(Record(map_range(access.set.members, [](const auto &member) -> Value * { return member.access; })));
  if (records.empty()) return;
  for (BasicBlock *block : region.order.blocks())
    for (Instruction &instruction : *block)
      if (!contains(&instruction) && (isWidenable(instruction) || isa<PHINode>(instruction))) addTwinsOf(instruction);

  for (const Record &record : to_vector(make_filter_range(records, [&](auto &each) { return !canMakeOperands(each); })))
    remove(record);
  // One record that has to be taken apart takes along all that it is computed from, or goes into.
  for (bool changed = true; changed;) {
    changed = false;
    for (const Record &record : concat<Record>(records, reverse(records))) {
      if (!contains(record[0]) || needsNoShuffles(record)) continue;
      remove(record);
      changed = true;
    }
  }
}

void Records::add(Record record) {
  for (const auto [member, value] : enumerate(records.emplace_back(std::move(record))))
    places[value] = {&records.back(), static_cast<unsigned>(member)};
}

void Records::remove(const Record &record) {
  for (const Value *member : record) places.erase(member);
}

bool Records::isRecord(const Record &values) const {
  const Record *record = places.lookup(values[0]).record;
  return record && *record == values;
}

bool Records::isShared(const Record &values) const {
  return none_of(values, [&](const Value *value) { return shapes[value].varies[X]; });
}

/// Whether `other` does to another member what `first` does to the first. If strict, with no factor or shared record.
bool Records::isTwin(const Instruction &first, const Instruction &other, unsigned member, bool isStrict) const {
  if (contains(&other) || other.getParent() != first.getParent() || !other.isSameOperationAs(&first) ||
      !other.hasSameSubclassOptionalData(&first))
    return false;
  return all_of(zip(first.operands(), other.operand_values()), [&](auto pair) {
    const auto &[left, right] = pair;
    const bool varies = shapes[left].varies[X];
    if (left == right) return !isStrict || !varies;
    if (const Place place = places.lookup(left); place.record)
      return place.member == 0 && member < place.record->size() && (*place.record)[member] == right;
    if (!varies)
      return !isStrict && !shapes[right].varies[X] && !prefersScalarOperand(first, left.getOperandNo()) &&
             !isa<Function>(left);
    return isa<PHINode>(first) || (isa<PHINode>(left) && isa<PHINode>(right) && !contains(right));
  });
}

bool Records::addTwins(Instruction &first, const Record &source, bool isStrict) {
  Record twins = {&first};
  for (Value *member : drop_begin(source)) {
    const auto twin = find_if(member->users(), [&](User *user) {
      return !is_contained(twins, user) && isTwin(first, *cast<Instruction>(user), twins.size(), isStrict);
    });
    if (twin == member->user_end()) return false;
    twins.push_back(*twin);
  }
  add(twins);
  for (const unsigned operand : seq(first.getNumOperands())) addPhis(operandsAt(twins, operand));
  return true;
}

/// A value may have several users of one kind, as in a matrix product. Its twin is the one that is most alike.
void Records::addTwinsOf(Instruction &first) {
  for (const bool isStrict : {true, false})
    for (const Value *operand : first.operand_values())
      if (const auto [source, member] = places.lookup(operand);
          source && member == 0 && addTwins(first, *source, isStrict))
        return;
}

/// A sum comes before the loads that it adds up, so it is found backwards, through the loops that it is carried by.
void Records::addPhis(const Record &phis) {
  const auto *first = dyn_cast<PHINode>(phis[0]);
  const auto isNew = [&](const Value *value) {
    const auto *phi = dyn_cast<PHINode>(value);
    return phi && phi->getParent() == first->getParent() && shapes[phi].varies[X] && !contains(phi);
  };
  if (!all_of(phis, isNew) || SmallPtrSet<Value *, 4>(from_range, phis).size() != phis.size()) return;
  add(phis);
  for (const BasicBlock *from : first->blocks()) addPhis(incomingFrom(phis, from));
}

/// Each member needs the whole of a shared record, or of the record that a factor is in, so those must come first.
/// A factor costs a shuffle, which in a loop has to stand in for those of a load.
bool Records::canMakeOperands(const Record &record) const {
  const auto &first = *cast<Instruction>(record[0]);
  if (!isWidenable(first)) return true;
  const Loop *loop = region.loops.getLoopFor(first.getParent());
  const auto comesFirst = [&](const Value *value) {
    return all_of(record,
                  [&](const Value *member) { return region.dominators.dominates(value, cast<Instruction>(member)); });
  };
  const auto isFresh = [&](const Value *value) {
    return contains(value) && !isa<PHINode>(value) && !loop->isLoopInvariant(value);
  };
  return all_of(first.operands(), [&](const Use &operand) {
    const Record operands = operandsAt(record, operand.getOperandNo());
    if (isShared(operands)) return all_equal(operands) || all_of(operands, comesFirst);
    if (!all_equal(operands)) return true;
    const Record *whole = places.lookup(operand).record;
    return (!whole || all_of(*whole, comesFirst)) &&
           (!loop || loop->isLoopInvariant(operand) || any_of(first.operand_values(), isFresh));
  });
}

bool Records::needsNoShuffles(const Record &record) const {
  const auto &first = *cast<Instruction>(record[0]);
  const BasicBlock *block = first.getParent();
  const Loop *loop = region.loops.getLoopFor(block);
  const auto fits = [&](const Value *value) {
    const auto &member = *cast<Instruction>(value);
    return member.getParent() == block && member.getType() == first.getType() && shapes[&member] == shapes[&first] &&
           !shapes[&member].hasScalarForm() && all_of(member.users(), [&](const User *user) {
             return (contains(user) && getLoadStorePointerOperand(user) != &member) ||
                    (isa<PHINode>(user) && loop && !loop->contains(cast<PHINode>(user)));
           });
  };
  if (!all_of(record, fits)) return false;
  if (isa<LoadInst>(first)) return true;
  if (isa<StoreInst>(first)) return isRecord(operandsAt(record, 0));

  const auto isInOrder = [&](const Record &values) { return isRecord(values) || isShared(values); };
  if (isa<PHINode>(first)) {
    if (shapes.deferrals().isDivergentJoin(block)) return false;
    if (loop && loop->getHeader() == block)
      return !shapes.hasDivergentExit(*loop) && isRecord(incomingFrom(record, loop->getLoopLatch()));
    return all_of(predecessors(block), [&](const BasicBlock *from) { return isInOrder(incomingFrom(record, from)); });
  }
  const auto operands =
      map_range(seq(first.getNumOperands()), [&](unsigned index) { return operandsAt(record, index); });
  return any_of(operands, [&](const Record &values) { return isRecord(values); }) &&
         all_of(operands, [&](const Record &values) { return isInOrder(values) || all_equal(values); });
}

Value *Records::byMember(Value *value, TileValues &values, Part part) const {
  const auto [record, member] = places.lookup(value);
  if (!record) return values.vector(value, part);
  return deinterleave(values.builder,
                      Values(map_range(*record, [&](Value *each) { return values.vector(each, part); })))[member];
}

/// Vector `index` of those that hold these members in memory's order.
Value *Records::asInMemory(Record members, unsigned index, TileValues &values, Part part) const {
  if (isRecord(members) || (all_equal(members) && isShared(members))) return values.vector(members[index], part);
  IRBuilderBase &builder = values.builder;
  const unsigned lanes = values.tile.lanes, count = members.size();
  if (all_equal(members))
    return shuffle(builder, byMember(members[0], values, part), nullptr, lanes,
                   [&](unsigned lane) { return (index * lanes + lane) / count; });
  if (isShared(members)) {
    Value *record = PoisonValue::get(FixedVectorType::get(members[0]->getType(), count));
    for (const auto [place, member] : enumerate(members))
      record = builder.CreateInsertElement(record, values.scalar(member, part.row), place);
    return shuffle(builder, record, nullptr, lanes, [&](unsigned lane) { return (index * lanes + lane) % count; });
  }
  for (Value *&member : members) member = byMember(member, values, part);
  return interleave(builder, members)[index];
}

void Records::compute(Instruction &instruction, TileValues &values) const {
  const auto [record, member] = places.at(&instruction);
  for (const Part part : values.piecesOf(shapes[&instruction]))
    values.define(&instruction, part, values.applyToVectors(instruction, part, [&](unsigned operand) {
      return asInMemory(operandsAt(*record, operand), member, values, part);
    }));
}

Value *Records::incoming(PHINode &phi, const BasicBlock &from, TileValues &values, Part part) const {
  if (const auto [record, member] = places.lookup(&phi); record)
    return asInMemory(incomingFrom(*record, &from), member, values, part);
  Value *value = phi.getIncomingValueForBlock(&from);
  return contains(value) ? byMember(value, values, part) : values.piece(value, part, shapes[&phi]);
}

} // namespace weft::jit
