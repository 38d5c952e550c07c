#pragma once

#include "jit/vectorizer/AccessPlan.h"

#include <deque>

namespace weft::jit {

/// The values that stay in memory's order, since the same is done to each member of a record such as a `float4`.
///
///   by member:      x0 x1 x2 x3 | y0 y1 y2 y3 | z0 z1 z2 z3 | w0 w1 w2 w3
///   as in memory:   x0 y0 z0 w0 | x1 y1 z1 w1 | x2 y2 z2 w2 | x3 y3 z3 w3
///
/// What stands for member `i` is then vector `i` of the second line. Arithmetic is none the wiser, and loads and stores
/// need no shuffles. A loop's sums may change their order on the way in and out. Two more kinds of operand fit in:
///
///   a factor for each work-item:   f0 f0 f0 f0 | f1 f1 f1 f1 | f2 f2 f2 f2 | f3 f3 f3 f3
///   a record that all share:       r  g  b  a  | r  g  b  a  | r  g  b  a  | r  g  b  a
class Records {
public:
  Records(const Structure &region, const Shapes &shapes) : region(region), shapes(shapes) {}

  /// Starts afresh from those of the accesses that move whole records.
  void findIn(const AccessPlan &accesses);

  bool contains(const llvm::Value *value) const { return places.contains(value); }

  /// Emits a member that is no phi and no access.
  void compute(llvm::Instruction &instruction, TileValues &values) const;

  /// What a phi gets from a block, in the order that the phi has.
  llvm::Value *incoming(llvm::PHINode &phi, const llvm::BasicBlock &from, TileValues &values, Part part) const;

private:
  /// By member.
  using Record = llvm::SmallVector<llvm::Value *, 4>;
  struct Place {
    const Record *record = nullptr;
    unsigned member = 0;
  };

  void add(Record record);
  void remove(const Record &record);
  bool isRecord(const Record &values) const;
  bool isShared(const Record &values) const;

  bool isTwin(const llvm::Instruction &first, const llvm::Instruction &other, unsigned member, bool isStrict) const;
  bool addTwins(llvm::Instruction &first, const Record &source, bool isStrict);
  void addTwinsOf(llvm::Instruction &first);
  void addPhis(const Record &phis);

  bool canMakeOperands(const Record &record) const;
  bool needsNoShuffles(const Record &record) const;

  llvm::Value *byMember(llvm::Value *value, TileValues &values, Part part) const;
  llvm::Value *asInMemory(Record members, unsigned index, TileValues &values, Part part) const;

  const Structure &region;
  const Shapes &shapes;
  std::deque<Record> records;
  llvm::DenseMap<const llvm::Value *, Place> places;
};

} // namespace weft::jit
