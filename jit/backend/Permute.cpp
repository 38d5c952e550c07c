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

} // namespace weft::jit
