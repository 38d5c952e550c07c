#include "reader/Body.h"

#include "reader/Linker.h"

#include <llvm/IR/CFG.h>
#include <llvm/IR/Dominators.h>

namespace weft::reader {

Body::Body(Unit &unit, const Instruction &definition, llvm::Function &function, FloatMode floatMode)
    : function(function), floatMode(floatMode), unit(unit), definition(definition),
      contents(unit.spirv.contents(definition)),
      entry(llvm::BasicBlock::Create(function.getContext(), "entry", &function)), current(entry),
      builder(entry, llvm::TargetFolder(unit.output.getDataLayout())), noLine(unit.linker.sourceLines.start(function)) {
}

void Body::translate() {
  for (auto [parameter, argument] : llvm::zip(unit.spirv.parameters(definition), function.args())) {
    checkFitsInRegisters(unit.types.result(*parameter), *parameter);
    locals[parameter->resultNumber] = {&argument, entry};
  }
  const auto firstLabel = std::ranges::find(contents, Op::Label, &Instruction::op);
  definition.require(firstLabel != contents.end(), "the function has no body, and is not imported");
  llvm::BasicBlock *first = block(firstLabel->result());

  for (size_t done = 0; done < labels.size();) translateBlock(*labels[done++]);
  for (const auto &[phi, incoming] : phis) {
    incoming.instruction().require(phi->getParent() != first, "the first block of a function cannot have a phi");
    completePhi(*phi, incoming);
  }
  llvm::BranchInst::Create(first, entry);
  checkDominance();

  std::ranges::sort(labels); // Back into the module's order.
  for (const Instruction *label : labels) blocks[label]->moveAfter(&function.back());
}

bool Body::contains(const Instruction &instruction) const {
  return &instruction >= contents.data() && &instruction < contents.data() + contents.size();
}

llvm::BasicBlock *Body::block(Id label) {
  const Instruction &instruction = unit.spirv.definition(label, Op::Label);
  if (!contains(instruction)) label.fail("is not a block of this function");
  llvm::BasicBlock *&block = blocks[&instruction];
  if (!block) {
    block = llvm::BasicBlock::Create(function.getContext(), unit.spirv.name(instruction), &function);
    labels.push_back(&instruction);
  }
  return block;
}

void Body::translateBlock(const Instruction &label) {
  current = blocks[&label];
  builder.SetInsertPoint(current);
  builder.SetCurrentDebugLocation(noLine);
  for (const Instruction *next = &label + 1; !current->getTerminator(); ++next) {
    label.require(contains(*next) && next->op != Op::Label, "the block does not end with a branch or a return");
    if (const auto location = unit.linker.sourceLines.locationAfter(unit.spirv, *next, function))
      builder.SetCurrentDebugLocation(*location);
    else
      translateInstruction(*next);
  }
}

void Body::translateInstruction(const Instruction &instruction) {
  const Rule *rule = findRule(instruction.op, Place::Block);
  if (!rule) {
    if (findRule(instruction.op, Place::Constant)) return; // Evaluated where it is used.
    instruction.refuseOpcode();
  }
  Step step(unit, instruction, builder, *this, this);
  checkFitsInRegisters(step.resultType, instruction);
  builder.clearFastMathFlags();
  if (llvm::Value *result = step.run(*rule)) locals[instruction.resultNumber] = {result, current};
}

llvm::Value *Body::value(Id id) {
  if (const auto found = locals.find(id.number); found != locals.end()) {
    const Local &local = found->second;
    if (local.block != entry && local.block != current) usesAcrossBlocks.push_back({id, local.block, current});
    return local.value;
  }
  const Instruction &instruction = unit.spirv.definition(id);
  checkFitsInRegisters(unit.types.of(id), *id.user);
  llvm::Value *value = nullptr;
  if (!contains(instruction) || Constants::isConstant(instruction))
    value = unit.constants.get(id);
  else if (!isVariable(instruction))
    id.fail("has no value at this point");
  if (!value) value = defineOnEntry(instruction);
  locals[id.number] = {value, entry};
  return value;
}

/// A variable is allocated on entry wherever it is declared, so its declaration need not dominate its uses.
llvm::Value *Body::defineOnEntry(const Instruction &instruction) {
  Builder entryBuilder(entry, llvm::TargetFolder(unit.output.getDataLayout()));
  if (!isVariable(instruction)) {
    const Nesting nesting(unit, instruction);
    return Step(unit, instruction, entryBuilder, *this).run(*findRule(instruction.op, Place::Constant));
  }
  const Variable variable(unit, instruction);
  llvm::AllocaInst *allocation = entryBuilder.CreateAlloca(variable.type->ir, nullptr, unit.spirv.name(instruction));
  allocation->setAlignment(variable.alignment);
  return allocation;
}

llvm::PHINode *Body::addPhi(llvm::Type *type, Operands incoming) {
  const bool followsPhis = current->empty() || llvm::isa<llvm::PHINode>(current->back());
  llvm::PHINode *phi = llvm::PHINode::Create(type, 2, "", followsPhis ? current->end() : current->begin());
  phi->setDebugLoc(builder.getCurrentDebugLocation());
  phis.emplace_back(phi, incoming);
  return phi;
}

/// LLVM wants an entry for each edge. The module may list a predecessor once or repeatedly, and may list others too.
void Body::completePhi(llvm::PHINode &phi, Operands incoming) {
  llvm::SmallDenseMap<llvm::BasicBlock *, Id> ids;
  while (!incoming.empty()) {
    const Id id = incoming.id();
    if (llvm::BasicBlock *from = blocks.lookup(&unit.spirv.definition(incoming.id(), Op::Label)))
      ids.try_emplace(from, id);
  }
  for (llvm::BasicBlock *predecessor : llvm::predecessors(phi.getParent())) {
    const auto found = ids.find(predecessor);
    incoming.instruction().require(found != ids.end(), "there is no value for one of the block's predecessors");
    current = predecessor;
    phi.addIncoming(Step(unit, incoming.instruction(), builder, *this).valueOf(found->second, phi.getType()),
                    predecessor);
  }
}

void Body::checkDominance() {
  if (usesAcrossBlocks.empty()) return;
  const llvm::DominatorTree tree(function);
  for (const Use &use : usesAcrossBlocks)
    if (!tree.dominates(use.definedIn, use.usedIn)) use.id.fail("is not defined on every path to this use");
}

} // namespace weft::reader
