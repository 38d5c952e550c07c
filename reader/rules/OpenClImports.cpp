#include "reader/Step.h"
#include "reader/rules/Imports.h"

namespace weft::reader {
namespace {

enum Scope : uint32_t { Device = 1, Workgroup = 2 };
enum Semantics : uint32_t {
  Relaxed = 0,
  Acquire = 0x2,
  Release = 0x4,
  AcquireRelease = 0x8,
  SequentiallyConsistent = 0x10
};

/// What matters here of a name like `_Z10atomic_minPU3AS1Vjj`.
struct Signature {
  llvm::StringRef name;
  bool isUnsigned = false; ///< The first parameter, or what it points to.
};

llvm::StringRef takeIdentifier(llvm::StringRef &text) {
  size_t length = 0;
  if (text.consumeInteger(10, length)) return "";
  const llvm::StringRef identifier = text.take_front(length);
  text = text.substr(length);
  return identifier;
}

Signature demangle(llvm::StringRef text) {
  if (!text.consume_front("_Z")) return {};
  const llvm::StringRef name = takeIdentifier(text);
  for (text = text.ltrim("PVK"); text.consume_front("U"); text = text.ltrim("PVK")) takeIdentifier(text);
  return {name, !text.empty() && llvm::StringRef("htjm").contains(text.front())};
}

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

std::optional<llvm::Value *> callAtomic(Step &step, Signature signature) {
  llvm::StringRef operation = signature.name;
  const bool isOrdered = operation.consume_front("atomic_fetch_");
  if (!isOrdered && !operation.consume_front("atomic_") && !operation.consume_front("atom_")) return std::nullopt;
  const bool isExplicit = operation.consume_back("_explicit");
  const Atomic *atomic = llvm::find_if(atomics, [&](const Atomic &entry) { return operation == entry.operation; });
  if (atomic == std::end(atomics)) return std::nullopt;
  const char *stem = step.type->isFloatingPointTy() ? atomic->forFloat
                     : signature.isUnsigned         ? atomic->forUnsigned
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

/// OpenCL C's local and global fence flags are SPIR-V's, this many bits lower.
constexpr unsigned fenceFlagShift = 8;

llvm::Value *callFence(Step &step, Semantics order) {
  Builder &builder = step.builder;
  llvm::Value *flags = builder.CreateShl(builder.CreateAnd(step.value(builder.getInt32Ty()), 3), fenceFlagShift);
  llvm::CallInst *call = step.callBuiltin("MemoryBarrier", builder.getVoidTy(),
                                          {builder.getInt32(Workgroup), builder.CreateOr(flags, order)});
  call->getCalledFunction()->setConvergent();
  return call;
}

} // namespace

std::optional<llvm::Value *> callImportedOpenClFunction(Step &step, llvm::StringRef mangledName) {
  const Signature signature = demangle(mangledName);
  if (signature.name == "mem_fence") return callFence(step, AcquireRelease);
  if (signature.name == "read_mem_fence") return callFence(step, Acquire);
  if (signature.name == "write_mem_fence") return callFence(step, Release);
  if (signature.name == "get_fence")
    return step.builder.CreateLShr(
        step.callBuiltin("GenericPtrMemSemantics", step.builder.getInt32Ty(), step.pointer()), fenceFlagShift);
  return callAtomic(step, signature);
}

} // namespace weft::reader
