#include "reader/rules/Rules.h"

#include <llvm/ADT/DenseMap.h>

namespace weft::reader {
namespace {

using RuleIndex = llvm::DenseMap<std::pair<Op, Place>, const Rule *>;

RuleIndex indexRules() {
  RuleIndex index;
  const auto add = [&](Place place, std::initializer_list<std::span<const Rule>> subjects) {
    for (const std::span<const Rule> rules : subjects)
      for (const Rule &rule : rules) index[{rule.op, place}] = &rule;
  };
  add(Place::Constant, {literalRules()});
  for (const Place place : {Place::SpecConstantOp, Place::Block})
    add(place, {addressRules(), compositeRules(), conversionRules(), floatRules(), integerRules()});
  add(Place::Block, {builtinCallRules(), controlFlowRules(), memoryRules()});
  return index;
}

} // namespace

const Rule *findRule(Op op, Place place) {
  static const RuleIndex index = indexRules();
  return index.lookup({op, place});
}

} // namespace weft::reader
