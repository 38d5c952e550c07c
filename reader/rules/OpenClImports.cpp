// The functions of OpenCL C that clang 22 leaves as imports.

#include "ir/Mangling.h"
#include "reader/Step.h"
#include "reader/rules/Imports.h"

namespace weft::reader {
namespace {

enum Scope : uint32_t { Device = 1, Workgroup = 2, Subgroup = 3 };
enum Semantics : uint32_t {
  Relaxed = 0,
  Acquire = 0x2,
  Release = 0x4,
  AcquireRelease = 0x8,
  SequentiallyConsistent = 0x10
};

struct Atomic {
  const char *operation; ///< The name after `atom_`, `atomic_` or `atomic_fetch_`.
  const char *forSigned;
  const char *forUnsigned;
  const char *forFloat;
  bool takesValue = true;
};

constexpr Atomic atomics[] = {
    {"inc", "AtomicIIncrement", "AtomicIIncrement", nullptr, false},
    {"dec", "AtomicIDecrement", "AtomicIDecrement", nullptr, false},
    {"min", "AtomicSMin", "AtomicUMin", "AtomicFMinEXT"},
    {"max", "AtomicSMax", "AtomicUMax", "AtomicFMaxEXT"},
    {"xchg", "AtomicExchange", "AtomicExchange", "AtomicExchange"},
};

std::optional<llvm::Value *> callAtomic(Step &step, const ir::Demangled &signature) {
  llvm::StringRef operation = signature.name;
  const bool isOrdered = operation.consume_front("atomic_fetch_");
  if (!isOrdered && !operation.consume_front("atomic_") && !operation.consume_front("atom_")) return std::nullopt;
  const bool isExplicit = operation.consume_back("_explicit");
  const Atomic *atomic = llvm::find_if(atomics, [&](const Atomic &entry) { return operation == entry.operation; });
  if (atomic == std::end(atomics)) return std::nullopt;
  const char *stem = step.type->isFloatingPointTy()       ? atomic->forFloat
                     : signature.parameters[0].isUnsigned ? atomic->forUnsigned
                                                          : atomic->forSigned;
  if (!stem) return std::nullopt;

  Builder &builder = step.builder;
  llvm::SmallVector<llvm::Value *> arguments{step.pointer(), builder.getInt32(Device),
                                             builder.getInt32(isOrdered ? SequentiallyConsistent : Relaxed)};
  if (atomic->takesValue) arguments.push_back(step.value(step.type));
  if (isExplicit) // memory_order_relaxed is 0, and the strongest order serves for each of the others.
    arguments[2] = builder.CreateSelect(builder.CreateIsNull(step.integer()), builder.getInt32(Relaxed), arguments[2]);
  return step.callBuiltin(stem, step.type, arguments);
}

/// `convert_double` or `convert_half`, with any vector length and rounding mode.
llvm::Value *convertToFloat(Step &step, const ir::Demangled &signature) {
  llvm::Value *operand = step.value();
  const char *stem = operand->getType()->isFPOrFPVectorTy() ? "FConvert"
                     : signature.parameters[0].isUnsigned   ? "ConvertUToF"
                                                            : "ConvertSToF";
  const llvm::StringRef rounding = signature.name.take_back(4);
  const bool rounds = llvm::is_contained({"_rtz", "_rtp", "_rtn"}, rounding);
  return step.callBuiltin(stem + (rounds ? rounding : "_rte"), step.type, operand);
}

/// OpenCL C's local and global fence flags are SPIR-V's, this many bits lower.
constexpr unsigned fenceFlagShift = 8;

llvm::Value *nextFenceFlags(Step &step, Semantics order) {
  Builder &builder = step.builder;
  return builder.CreateOr(builder.CreateShl(builder.CreateAnd(step.value(builder.getInt32Ty()), 3), fenceFlagShift),
                          order);
}

llvm::Value *callConvergent(Step &step, const char *stem, llvm::ArrayRef<llvm::Value *> arguments) {
  llvm::CallInst *call = step.callBuiltin(stem, step.builder.getVoidTy(), arguments);
  call->getCalledFunction()->setConvergent();
  return call;
}

template <Semantics Order> llvm::Value *fence(Step &step) {
  return callConvergent(step, "MemoryBarrier", {step.builder.getInt32(Workgroup), nextFenceFlags(step, Order)});
}

/// The device's memory scope serves for whichever the call names.
llvm::Value *subGroupBarrier(Step &step) {
  llvm::Value *semantics = nextFenceFlags(step, AcquireRelease);
  return callConvergent(
      step, "ControlBarrier",
      {step.builder.getInt32(Subgroup), step.builder.getInt32(step.empty() ? Subgroup : Device), semantics});
}

llvm::Value *fenceOfPointer(Step &step) {
  return step.builder.CreateLShr(step.callBuiltin("GenericPtrMemSemantics", step.builder.getInt32Ty(), step.pointer()),
                                 fenceFlagShift);
}

template <StorageClass Storage> llvm::Value *castFromGeneric(Step &step) {
  return step.callBuiltin("GenericCastToPtrExplicit", step.type,
                          {step.pointer(), step.builder.getInt32(uint32_t(Storage))});
}

llvm::Value *channelOrder(Step &step) {
  constexpr uint32_t firstOrder = 0x10B0; // CLK_R, which SPIR-V numbers 0.
  return step.builder.CreateAdd(step.callBuiltin("ImageQueryOrder", step.builder.getInt32Ty(), step.value()),
                                step.builder.getInt32(firstOrder));
}

llvm::Value *readImage(Step &step) {
  constexpr uint32_t levelOfDetail = 0x2;
  const llvm::SmallVector<llvm::Value *> arguments = step.remainingValues();
  if (arguments.size() == 2) return step.callBuiltin("ImageRead", step.type, arguments);
  const auto *image = arguments.size() == 3 ? llvm::dyn_cast<llvm::TargetExtType>(arguments[0]->getType()) : nullptr;
  if (!image) step.instruction().fail("the arguments are not an image, a sampler and a coordinate");
  llvm::Value *sampled = step.callBuiltin("SampledImage", sampledImageType(*image), {arguments[0], arguments[1]});
  return step.callBuiltin(
      "ImageSampleExplicitLod", step.type,
      {sampled, arguments[2], step.builder.getInt32(levelOfDetail), zeroOf(step.builder.getFloatTy())});
}

constexpr std::pair<const char *, llvm::Value *(*)(Step &)> functions[] = {
    {"mem_fence", fence<AcquireRelease>},
    {"read_mem_fence", fence<Acquire>},
    {"write_mem_fence", fence<Release>},
    {"sub_group_barrier", subGroupBarrier},
    {"get_fence", fenceOfPointer},
    {"get_image_channel_order", channelOrder},
    {"read_imageh", readImage},
    {"__to_global", castFromGeneric<StorageClass::CrossWorkgroup>},
    {"__to_local", castFromGeneric<StorageClass::Workgroup>},
    {"__to_private", castFromGeneric<StorageClass::Function>},
};

} // namespace

std::optional<llvm::Value *> callImportedOpenClFunction(Step &step, llvm::StringRef mangledName) {
  if (!mangledName.starts_with("_Z") && !mangledName.starts_with("__to_")) return std::nullopt;
  const ir::Demangled signature = ir::demangle(mangledName);
  for (const auto &[name, call] : functions)
    if (signature.name == name) return call(step);
  if (signature.name.starts_with("convert_double") || signature.name.starts_with("convert_half"))
    return convertToFloat(step, signature);
  return callAtomic(step, signature);
}

} // namespace weft::reader
