#include "jit/backend/Permute.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicsX86.h>

using namespace llvm;

namespace weft::jit {

Value *permute(IRBuilderBase &builder, Value *vector, Value *sources, abi::CpuLevel cpu) {
  auto *type = cast<FixedVectorType>(vector->getType());
  const unsigned lanes = type->getNumElements();
  if (type->getScalarSizeInBits() == 32 && lanes >= 8 && 32 * lanes <= abi::vectorBits(cpu)) {
    const Intrinsic::ID instruction = lanes == 8 ? Intrinsic::x86_avx2_permd : Intrinsic::x86_avx512_permvar_si_512;
    return builder.CreateBitCast(
        builder.CreateIntrinsic(instruction, {builder.CreateBitCast(vector, sources->getType()), sources}), type);
  }
  // The code generator knows this pattern too, where the CPU has an instruction for it.
  sources = builder.CreateAnd(sources, lanes - 1);
  Value *result = PoisonValue::get(type);
  for (unsigned lane = 0; lane < lanes; ++lane)
    result = builder.CreateInsertElement(
        result, builder.CreateExtractElement(vector, builder.CreateExtractElement(sources, lane)), lane);
  return result;
}

unsigned lookUpLength(const FixedVectorType *type, abi::CpuLevel cpu) {
  const unsigned lanes = type->getNumElements(), bits = type->getScalarSizeInBits();
  if (bits == 8) return lanes == 16 ? lanes : 0;
  if (bits != 32 || lanes < 8 || 32 * lanes > abi::vectorBits(cpu)) return 0;
  return cpu == abi::CpuLevel::Avx512 ? 2 * lanes : lanes;
}

Value *lookUp(IRBuilderBase &builder, ArrayRef<Value *> table, Value *positions) {
  const auto *type = cast<FixedVectorType>(positions->getType());
  SmallVector<Value *, 3> operands = {builder.CreateBitCast(table[0], positions->getType()), positions};
  Intrinsic::ID instruction =
      type->getScalarSizeInBits() == 8 ? Intrinsic::x86_ssse3_pshuf_b_128 : Intrinsic::x86_avx2_permd;
  if (table.size() == 2) {
    operands.push_back(builder.CreateBitCast(table[1], positions->getType()));
    instruction =
        type->getNumElements() == 8 ? Intrinsic::x86_avx512_vpermi2var_d_256 : Intrinsic::x86_avx512_vpermi2var_d_512;
  }
  return builder.CreateBitCast(builder.CreateIntrinsic(instruction, operands), table[0]->getType());
}

} // namespace weft::jit
