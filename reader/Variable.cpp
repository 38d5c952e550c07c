#include "reader/Variable.h"

#include <llvm/IR/Module.h>

namespace weft::reader {

Variable::Variable(Unit &unit, const Instruction &instruction) {
  Operands operands = instruction.operands();
  storage = operands.enumerant<StorageClass>();
  const Type &pointer = unit.types.get(instruction.type());
  instruction.require(pointer.ir->isPointerTy(), "the result type is not a pointer");
  type = instruction.op == Op::Variable ? unit.types.pointee(pointer) : &unit.types.sized(operands.id());
  if (!type) instruction.fail("the variable's type has no size");

  if (!operands.empty()) initializer = operands.id();
  if (initializer && unit.spirv.definition(*initializer).op == Op::Undef) initializer.reset();
  if (initializer) {
    // A producer that infers pointee types may declare less than it initializes.
    const Type &initial = unit.types.of(*initializer);
    if (!initial.ir->isSized()) initializer->fail("has no value");
    if (unit.types.bytes(initial) >= unit.types.bytes(*type)) type = &initial;
  }

  if (unit.types.bytes(*type) > ir::limits::variableBytes || type->scalars > ir::limits::variableBytes)
    instruction.refuse("variables of more than " + llvm::Twine(ir::limits::variableBytes) + " bytes are not supported");
  alignment = std::max(unit.output.getDataLayout().getABITypeAlign(type->ir),
                       unit.constants.alignment(instruction).valueOrOne());
}

} // namespace weft::reader
