#include "jit/kernel/Objects.h"

#include "ir/KernelIr.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace weft::jit {
namespace {

/// Each access lists all objects but its own, so their number has a limit.
constexpr size_t maxObjects = 48;

const Value *addressOf(const Instruction &access) {
  return isa<AtomicRMWInst, AtomicCmpXchgInst>(access) ? access.getOperand(0) : getLoadStorePointerOperand(&access);
}

} // namespace

std::vector<GlobalVariable *> localVariablesOf(const Function &kernel) {
  std::vector<GlobalVariable *> variables;
  for (GlobalVariable &variable : const_cast<Module *>(kernel.getParent())->globals()) {
    variable.removeDeadConstantUsers();
    if (variable.getAddressSpace() == ir::workgroupAddressSpace && !variable.use_empty())
      variables.push_back(&variable);
  }
  return variables;
}

bool isStructArgument(const Value &value) {
  const auto *argument = dyn_cast<Argument>(&value);
  return argument && argument->hasNoAliasAttr() && argument->onlyReadsMemory();
}

bool markDisjointAccesses(Function &kernel, const abi::KernelInfo &info, bool disjointBuffers) {
  MDBuilder metadata(kernel.getContext());
  MDNode *domain = metadata.createAnonymousAliasScopeDomain();
  MapVector<const Value *, Metadata *> scopes;
  Metadata *rest = nullptr; // One scope for all buffers, where they may overlap.
  Metadata *buffers = metadata.createAnonymousAliasScope(domain);
  const auto add = [&](const Value &object) {
    if (scopes.size() >= maxObjects && !rest) rest = metadata.createAnonymousAliasScope(domain);
    scopes[&object] = rest ? rest : metadata.createAnonymousAliasScope(domain);
  };
  for (const auto [index, parameter] : enumerate(info.parameters)) {
    using Kind = abi::Parameter::Kind;
    const bool isBuffer = parameter.kind == Kind::Global || parameter.kind == Kind::Constant;
    if (kernel.getArg(index)->use_empty()) continue;
    if (isBuffer && !disjointBuffers)
      scopes[kernel.getArg(index)] = buffers;
    else if (kernel.getArg(index)->getType()->isPointerTy())
      add(*kernel.getArg(index));
  }
  for (const GlobalVariable *variable : localVariablesOf(kernel)) add(*variable);
  for (const Instruction &instruction : kernel.getEntryBlock())
    if (isa<AllocaInst>(instruction)) add(instruction);

  SmallSetVector<Metadata *, 8> all;
  all.insert_range(make_second_range(scopes));
  bool allKnown = true;
  for (Instruction &access : instructions(kernel)) {
    if (!addressOf(access)) continue;
    SmallVector<const Value *> objects;
    getUnderlyingObjects(addressOf(access), objects, nullptr, 0);
    allKnown &=
        all_of(objects, [&](const Value *object) { return scopes.contains(object) || isa<GlobalVariable>(object); });
    if (!all_of(objects, [&](const Value *object) { return scopes.contains(object); })) continue;

    SmallSetVector<Metadata *, 8> own;
    for (const Value *object : objects) own.insert(scopes[object]);
    const auto others = to_vector(make_filter_range(all, [&](Metadata *scope) { return !own.contains(scope); }));
    access.setMetadata(LLVMContext::MD_alias_scope, MDNode::get(kernel.getContext(), own.getArrayRef()));
    access.setMetadata(LLVMContext::MD_noalias, MDNode::get(kernel.getContext(), others));
  }
  return allKnown;
}

} // namespace weft::jit
