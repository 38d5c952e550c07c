#include "jit/kernel/UnpackStructs.h"

#include "ir/Rewrites.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace weft::jit {
namespace {

using Kind = abi::Parameter::Kind;

/// The instructions that give each member's value, by its parameter, its offset in the block and its type.
using Reads = MapVector<std::tuple<unsigned, uint32_t, Type *>, SmallVector<Instruction *, 1>>;

void addReads(LoadInst &load, const abi::KernelInfo &info, Reads &reads) {
  Type *type = load.getType();
  const uint64_t size = load.getDataLayout().getTypeStoreSize(type);
  if (!type->isPointerTy() && !(type->isIntegerTy(8 * size) && size <= sizeof(uint64_t))) return;
  int64_t offset = 0;
  const auto *whole =
      dyn_cast<Argument>(GetPointerBaseWithConstantOffset(load.getPointerOperand(), offset, load.getDataLayout()));
  if (!whole) return;
  const abi::Parameter &parameter = info.parameters[whole->getArgNo()];
  if (parameter.kind != Kind::Value || offset < 0 || offset + size > parameter.size) return;

  const auto add = [&](Instruction &read) {
    const Reads::value_type::first_type member(whole->getArgNo(), parameter.offset + offset, read.getType());
    if (reads.size() < Member::limit || reads.contains(member)) reads[member].push_back(&read);
  };
  // A struct is copied as integers, whatever it holds.
  const auto isPointer = [&](const User *user) { return isa<IntToPtrInst>(user) && size == sizeof(void *); };
  for (User *user : load.users())
    if (isPointer(user)) add(*cast<Instruction>(user));
  if (!all_of(load.users(), isPointer)) add(load);
}

} // namespace

Function &unpackStructs(Function &kernel, abi::KernelInfo &info, std::vector<Member> &members) {
  Reads reads;
  for (Instruction &instruction : instructions(kernel))
    if (auto *load = dyn_cast<LoadInst>(&instruction)) addReads(*load, info, reads);
  if (reads.empty()) return kernel;

  SmallVector<Type *> types(kernel.getFunctionType()->params());
  for (const auto &member : make_first_range(reads)) types.push_back(std::get<Type *>(member));
  Function &unpacked = ir::retype(kernel, FunctionType::get(kernel.getReturnType(), types, false));
  for (const auto &[member, values] : reads) {
    const auto [parameter, offset, type] = member;
    const uint32_t size = unpacked.getDataLayout().getTypeStoreSize(type);
    Argument *argument = unpacked.getArg(info.parameters.size());
    argument->setName("member");
    for (Instruction *value : values) value->replaceAllUsesWith(argument);
    members.push_back({parameter, offset, size, type->isPointerTy()});
    info.parameters.push_back(
        {.kind = type->isPointerTy() ? Kind::Global : Kind::Value, .offset = offset, .size = size});
  }
  return unpacked;
}

} // namespace weft::jit
