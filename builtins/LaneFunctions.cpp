#include "builtins/LaneFunctions.h"

#include "builtins/Library.h"
#include "builtins/Signature.h"
#include "builtins/X86.h"
#include "weft/Error.h"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace weft::builtins {
namespace {

StringRef operationOf(const Function &function) {
  const StringRef name = function.getName().drop_front(laneFunctionPrefix.size());
  return name.take_front(std::min(name.find(".f32"), name.find(".f64")));
}

/// `count` lanes of `value` from `first` on. Where there are too few they repeat, so that the rest are no slower.
Value *slice(IRBuilder<> &builder, Value *value, unsigned first, unsigned count) {
  if (!value->getType()->isVectorTy()) return builder.CreateVectorSplat(count, value);
  const unsigned lanes = componentCount(value->getType());
  if (lanes == count) return value;
  SmallVector<int> indices;
  for (unsigned lane = first; lane < first + count; ++lane) indices.push_back(lane % lanes);
  return builder.CreateShuffleVector(value, indices);
}

/// Cuts the call into pieces that each fill one register.
Value *lowerByRegister(CallInst &call, StringRef operation, abi::CpuLevel cpu) {
  IRBuilder<> builder(&call);
  const unsigned lanes = componentCount(call.getType());
  const unsigned laneBits =
      std::max(call.getType()->getScalarSizeInBits(), call.getArgOperand(0)->getType()->getScalarSizeInBits());
  const unsigned perRegister =
      std::min(std::max(lanes * laneBits, smallestX86Register(operation)), abi::vectorBits(cpu)) / laneBits;
  Type *pieceType = FixedVectorType::get(call.getType()->getScalarType(), perRegister);

  SmallVector<Value *> pieces;
  for (unsigned first = 0; first < lanes; first += perRegister) {
    SmallVector<Value *> operands;
    for (Value *operand : call.args()) operands.push_back(slice(builder, operand, first, perRegister));
    pieces.push_back(emitX86Operation(builder, operation, operands, pieceType, cpu));
    if (!pieces.back()) throw Error(Error::Kind::Internal, "this CPU has no lane function " + operation.str());
  }
  Value *result = pieces.size() == 1 ? pieces.front() : concatenateVectors(builder, pieces);
  if (!call.getType()->isVectorTy()) return builder.CreateExtractElement(result, uint64_t(0));
  return slice(builder, result, 0, lanes);
}

} // namespace

void markLaneFunction(Function &function) {
  function.setAttributes({});
  function.addFnAttr(laneFunctionAttribute);
  function.setDoesNotAccessMemory();
  function.setDoesNotThrow();
  function.setWillReturn();
  // A call of SLEEF is as safe, but it should stay on the rare path that it was put on.
  if (!operationOf(function).starts_with("sleef.")) function.setSpeculatable();
}

void lowerLaneFunctions(Module &module, abi::CpuLevel cpu) {
  for (Function &function : make_early_inc_range(module)) {
    if (!function.getName().starts_with(laneFunctionPrefix)) continue;
    for (User *user : make_early_inc_range(function.users())) {
      auto &call = *cast<CallInst>(user);
      call.replaceAllUsesWith(lowerByRegister(call, operationOf(function), cpu));
      call.eraseFromParent();
    }
    function.eraseFromParent();
  }
}

} // namespace weft::builtins
