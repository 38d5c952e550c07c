// The instructions that become calls of `__spirv_*` functions. What implements a function checks its operands' types.

#include "reader/rules/FloatControls.h"

#include <llvm/ADT/StringExtras.h>

#include <charconv>

namespace weft::reader {
namespace {

enum CallKind : unsigned {
  Plain,
  Math,       ///< Floating-point decorations and modes apply.
  Convergent, ///< Work-items meet in it.
};

/// Reads operands of the shape that InstructionGrammar::operands describes.
llvm::SmallVector<llvm::Value *> readArguments(Step &step, llvm::StringRef shape) {
  Builder &builder = step.builder;
  llvm::SmallVector<llvm::Value *> arguments;
  while (!shape.empty()) {
    const bool repeats = shape.substr(1).starts_with("*");
    if (step.empty() && (repeats || llvm::isUpper(shape.front()))) break;
    switch (llvm::toLower(shape.front())) {
    case 'l': arguments.push_back(builder.getInt32(step.literal())); break;
    case 's': arguments.push_back(builder.CreateZExtOrTrunc(step.integer(), builder.getInt32Ty())); break;
    default: arguments.push_back(step.value());
    }
    if (!repeats) shape = shape.drop_front();
  }
  step.require(step.empty(), "there are too many operands");
  return arguments;
}

llvm::Value *emitCall(Step &step, const llvm::Twine &name, llvm::SmallVector<llvm::Value *> arguments, CallKind kind) {
  if (kind == Math) {
    for (llvm::Value *&argument : arguments) argument = flushed(step, argument);
    useFastMathFlags(step);
  }
  llvm::CallInst *call = step.callBuiltin(name, step.type, arguments);
  if (kind == Convergent) call->getCalledFunction()->setConvergent();
  if (kind != Math) return call;
  if (const std::optional<float> bound = maxError(step)) {
    std::array<char, 64> text;
    const char *end = std::to_chars(text.begin(), text.end(), *bound, std::chars_format::fixed).ptr;
    call->addFnAttr(llvm::Attribute::get(call->getContext(), "fpbuiltin-max-error",
                                         llvm::StringRef(text.data(), end - text.data())));
  }
  return flushed(step, call);
}

llvm::Value *builtin(Step &step) {
  return emitCall(step, step.opName(), readArguments(step, step.instruction().grammar->operands),
                  step.detail<CallKind>());
}

llvm::Value *extended(Step &step) {
  const llvm::StringRef set = step.unit.spirv.definition(step.id(), Op::ExtInstImport).operands().string();
  if (set.starts_with("NonSemantic.") || set.contains("DebugInfo") || set == "SPIRV.debug") return nullptr;
  if (set != "OpenCL.std") step.instruction().refuse("the instruction set '" + set + "' is not supported");
  const uint32_t number = step.literal();
  const InstructionGrammar *grammar = findInstruction(openclInstructions(), number);
  if (!grammar) step.instruction().fail("OpenCL.std has no instruction " + llvm::Twine(number));
  const llvm::StringRef name = grammar->name;
  const bool onlyMoves = name.starts_with("vload") || name.starts_with("vstore") || name.starts_with("shuffle") ||
                         name.ends_with("select");
  return emitCall(step, "ocl_" + name, readArguments(step, grammar->operands), onlyMoves ? Plain : Math);
}

/// A producer that has to guess pointee types may give a whole array, or bytes, on one side of a copy.
uint64_t elementSize(Step &step, const Type &pointer) {
  const Type *pointee = step.unit.types.pointee(pointer);
  if (!pointee) return 0;
  uint64_t bytes = step.unit.types.bytes(*pointee);
  for (llvm::Type *type = pointee->ir; type->isArrayTy() && bytes > 0; type = type->getArrayElementType())
    bytes /= type->getArrayNumElements();
  return bytes;
}

/// Spells out what the pointers' types tell: the size of an element, and which way the copy goes.
llvm::Value *asyncCopy(Step &step) {
  Builder &builder = step.builder;
  const auto size = [&] { return builder.CreateZExtOrTrunc(step.integer(), builder.getInt64Ty()); };
  llvm::Value *scope = builder.CreateZExtOrTrunc(step.integer(), builder.getInt32Ty());
  const Type &destinationType = step.peekType();
  llvm::Value *destination = step.pointer();
  const Type &sourceType = step.peekType();
  llvm::Value *source = step.pointer();

  llvm::Value *elementBytes = nullptr;
  if (step.op() == Op::UntypedGroupAsyncCopyKHR)
    elementBytes = size();
  else if (const uint64_t bytes = std::max(elementSize(step, destinationType), elementSize(step, sourceType)))
    elementBytes = builder.getInt64(bytes);
  else
    step.instruction().fail("the element type has no size");
  llvm::Value *count = size();
  llvm::Value *stride = size();

  const auto *event = llvm::dyn_cast<llvm::TargetExtType>(step.type);
  step.require(event && event->getName() == "spirv.Event", "the result type is not an event");
  return emitCall(step, "GroupAsyncCopy",
                  {scope, destination, source, count, stride, step.value(step.type), elementBytes,
                   builder.getInt32(uint32_t(destinationType.storage))},
                  Convergent);
}

constexpr Rule rules[] = {
    {Op::ExtInst, extended},         {Op::ExtInstWithForwardRefsKHR, extended},
    {Op::GroupAsyncCopy, asyncCopy}, {Op::UntypedGroupAsyncCopyKHR, asyncCopy},
    {Op::Dot, builtin, Math},
};

constexpr Op plainCalls[] = {
    Op::SatConvertSToU,
    Op::SatConvertUToS,
    Op::ConvertFToBF16INTEL,
    Op::ConvertBF16ToFINTEL,
    Op::SDot,
    Op::UDot,
    Op::SUDot,
    Op::SDotAccSat,
    Op::UDotAccSat,
    Op::SUDotAccSat,
    Op::GenericCastToPtrExplicit,
    Op::GenericPtrMemSemantics,
};

constexpr Op atomics[] = {
    Op::AtomicLoad,
    Op::AtomicStore,
    Op::AtomicExchange,
    Op::AtomicCompareExchange,
    Op::AtomicCompareExchangeWeak,
    Op::AtomicIIncrement,
    Op::AtomicIDecrement,
    Op::AtomicIAdd,
    Op::AtomicISub,
    Op::AtomicSMin,
    Op::AtomicUMin,
    Op::AtomicSMax,
    Op::AtomicUMax,
    Op::AtomicAnd,
    Op::AtomicOr,
    Op::AtomicXor,
    Op::AtomicFlagTestAndSet,
    Op::AtomicFlagClear,
    Op::AtomicFAddEXT,
    Op::AtomicFMinEXT,
    Op::AtomicFMaxEXT,
};

constexpr Op imageOperations[] = {
    Op::SampledImage,      Op::Image,           Op::ImageSampleExplicitLod, Op::ImageRead,         Op::ImageWrite,
    Op::ImageQueryFormat,  Op::ImageQueryOrder, Op::ImageQuerySize,         Op::ImageQuerySizeLod, Op::ImageQueryLevels,
    Op::ImageQuerySamples,
};

constexpr Op groupOperations[] = {
    Op::ControlBarrier,     Op::MemoryBarrier,      Op::GroupWaitEvents,    Op::GroupAll,
    Op::GroupAny,           Op::GroupBroadcast,     Op::GroupIAdd,          Op::GroupFAdd,
    Op::GroupFMin,          Op::GroupUMin,          Op::GroupSMin,          Op::GroupFMax,
    Op::GroupUMax,          Op::GroupSMax,          Op::GroupIMulKHR,       Op::GroupFMulKHR,
    Op::GroupBitwiseAndKHR, Op::GroupBitwiseOrKHR,  Op::GroupBitwiseXorKHR, Op::GroupLogicalAndKHR,
    Op::GroupLogicalOrKHR,  Op::GroupLogicalXorKHR,
};

constexpr Op subGroupOperations[] = {
    Op::GroupNonUniformElect,          Op::GroupNonUniformAll,           Op::GroupNonUniformAny,
    Op::GroupNonUniformAllEqual,       Op::GroupNonUniformBroadcast,     Op::GroupNonUniformBroadcastFirst,
    Op::GroupNonUniformBallot,         Op::GroupNonUniformInverseBallot, Op::GroupNonUniformBallotBitExtract,
    Op::GroupNonUniformBallotBitCount, Op::GroupNonUniformBallotFindLSB, Op::GroupNonUniformBallotFindMSB,
    Op::GroupNonUniformShuffle,        Op::GroupNonUniformShuffleXor,    Op::GroupNonUniformShuffleUp,
    Op::GroupNonUniformShuffleDown,    Op::GroupNonUniformRotateKHR,     Op::GroupNonUniformIAdd,
    Op::GroupNonUniformFAdd,           Op::GroupNonUniformIMul,          Op::GroupNonUniformFMul,
    Op::GroupNonUniformSMin,           Op::GroupNonUniformUMin,          Op::GroupNonUniformFMin,
    Op::GroupNonUniformSMax,           Op::GroupNonUniformUMax,          Op::GroupNonUniformFMax,
    Op::GroupNonUniformBitwiseAnd,     Op::GroupNonUniformBitwiseOr,     Op::GroupNonUniformBitwiseXor,
    Op::GroupNonUniformLogicalAnd,     Op::GroupNonUniformLogicalOr,     Op::GroupNonUniformLogicalXor,
    Op::SubgroupShuffleINTEL,          Op::SubgroupShuffleDownINTEL,     Op::SubgroupShuffleUpINTEL,
    Op::SubgroupShuffleXorINTEL,       Op::SubgroupBlockReadINTEL,       Op::SubgroupBlockWriteINTEL,
    Op::SubgroupImageBlockReadINTEL,   Op::SubgroupImageBlockWriteINTEL,
};

std::vector<Rule> collectRules() {
  std::vector<Rule> all(std::begin(rules), std::end(rules));
  const auto add = [&](std::span<const Op> family, CallKind kind) {
    for (const Op op : family) all.push_back({op, builtin, kind});
  };
  add(plainCalls, Plain);
  add(atomics, Plain);
  add(imageOperations, Plain);
  add(groupOperations, Convergent);
  add(subGroupOperations, Convergent);
  return all;
}

} // namespace

std::span<const Rule> builtinCallRules() {
  static const std::vector<Rule> all = collectRules();
  return all;
}

} // namespace weft::reader
