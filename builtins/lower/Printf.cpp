// printf, which writes its arguments to records and leaves the formatting to the host, and failed assertions.

#include "abi/Printf.h"
#include "builtins/Call.h"

#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace weft::builtins {
namespace {

using Record = abi::PrintfRecord;

Record::Kind kindOf(const Type *type) {
  if (type->isPointerTy()) return Record::Kind::Pointer;
  return type->isFloatingPointTy() ? Record::Kind::Float : Record::Kind::Integer;
}

Value *recordedValue(Call &call, Value *component) {
  switch (kindOf(component->getType())) {
  case Record::Kind::Pointer: return component;
  case Record::Kind::Float: return call.convert(component, call.getDoubleTy());
  case Record::Kind::Integer: break;
  }
  return call.CreateZExtOrTrunc(component, call.getInt64Ty());
}

void writeRecord(Call &call, Value *records, unsigned index, Value *component, unsigned components) {
  const auto write = [&](size_t offset, Value *value) {
    call.CreateStore(value, call.CreateConstGEP1_64(call.getInt8Ty(), records, index * sizeof(Record) + offset));
  };
  const Type *type = component->getType();
  write(offsetof(Record, value), recordedValue(call, component));
  write(offsetof(Record, kind), call.getInt8(static_cast<uint8_t>(kindOf(type))));
  write(offsetof(Record, bits), call.getInt8(type->isPointerTy() ? 64 : std::min(type->getScalarSizeInBits(), 64U)));
  write(offsetof(Record, components), call.getInt8(components));
}

Value *allocateRecords(Call &call, unsigned count) {
  if (count == 0) return ConstantPointerNull::get(call.getPtrTy());
  BasicBlock &entry = call.GetInsertBlock()->getParent()->getEntryBlock();
  Type *words = ArrayType::get(call.getInt64Ty(), count * sizeof(Record) / sizeof(uint64_t));
  return IRBuilder<>(&entry, entry.begin()).CreateAlloca(words);
}

Value *print(Call &call) {
  unsigned count = 0;
  for (const Value *argument : drop_begin(call.operands)) count += componentCount(argument->getType());
  Value *records = allocateRecords(call, count);

  unsigned index = 0;
  for (Value *argument : drop_begin(call.operands))
    for (Value *component : call.components(argument))
      writeRecord(call, records, index++, component, componentCount(argument->getType()));

  Value *host = call.external("weft.launch.host", call.getPtrTy(), {});
  return call.external(abi::printfFunctionName, call.type, {host, call[0], records, call.getInt32(count)});
}

bool canPrint(const CallInst &call) {
  return all_of(call.args(), [](const Value *argument) {
    const Type *type = argument->getType();
    return type->isPointerTy() || type->isIntOrIntVectorTy() || type->isFPOrFPVectorTy();
  });
}

/// (condition, file, line, function, global id x 3, local id x 3). The work-item ends here.
Value *failAssertion(Call &call) {
  Call::Values operands{call.external("weft.launch.host", call.getPtrTy(), {})};
  for (Value *operand : call.operands)
    operands.push_back(operand->getType()->isPointerTy() ? operand
                                                         : call.CreateZExtOrTrunc(operand, call.getInt64Ty()));
  Value *report = call.external(abi::assertionFunctionName, call.type, operands);
  SplitBlockAndInsertIfThen(call.getTrue(), call.GetInsertPoint(), true);
  return report;
}

constexpr Builtin table[] = {{"ocl_printf", "k:p*", print, canPrint}, {"AssertFail", "v:ppipiiiiii", failAssertion}};

} // namespace

std::span<const Builtin> printfBuiltins() { return table; }

} // namespace weft::builtins
