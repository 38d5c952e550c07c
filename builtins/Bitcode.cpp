#include "builtins/Bitcode.h"

#include "builtins/LaneFunctions.h"
#include "weft/Error.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/Linker/Linker.h>

using namespace llvm;

namespace weft::builtins {
namespace {

bool isLibraryDeclaration(const Function &function) {
  // The other `weft.` names are lowered later, or belong to the host.
  const StringRef name = function.getName();
  return function.isDeclaration() && name.starts_with("weft.") && !name.starts_with(laneFunctionPrefix) &&
         (name.ends_with(".f32") || name.ends_with(".f64") || name.starts_with("weft.image."));
}

std::unique_ptr<Module> openBitcode(const Module &destination, abi::CpuLevel cpu) {
  const MemoryBufferRef bitcode(embeddedBitcode(cpu), "builtins");
  Expected<std::unique_ptr<Module>> library = getLazyBitcodeModule(bitcode, destination.getContext());
  if (!library) throw Error(Error::Kind::Internal, "the builtin library is damaged: " + toString(library.takeError()));
  Module &module = **library;
  module.setDataLayout(destination.getDataLayout());
  module.setTargetTriple(destination.getTargetTriple());
  while (!module.named_metadata_empty()) module.eraseNamedMetadata(&*module.named_metadata_begin());
  return std::move(*library);
}

/// Keeps what is true of the function on any CPU, and drops what clang assumed about the target.
void resetAttributes(Function &function, MemoryEffects effects) {
  function.setAttributes({});
  function.setMemoryEffects(effects);
  function.setDoesNotThrow();
  function.setWillReturn();
}

void adopt(Function &function) {
  resetAttributes(function, function.getMemoryEffects());
  function.setLinkage(GlobalValue::InternalLinkage);

  // The only pointer that the library is given is that to an image's descriptor.
  for (Instruction &instruction : instructions(function))
    if (auto *load = dyn_cast<LoadInst>(&instruction);
        load && isa<Argument>(load->getPointerOperand()->stripInBoundsOffsets()))
      load->setMetadata(LLVMContext::MD_invariant_load, MDNode::get(function.getContext(), {}));
}

void linkDefinitions(Module &module, ArrayRef<std::string> names, abi::CpuLevel cpu) {
  if (Linker::linkModules(module, openBitcode(module, cpu), Linker::LinkOnlyNeeded))
    throw Error(Error::Kind::Internal, "the builtin library does not link");
  for (const std::string &name : names) {
    Function &function = *module.getFunction(name);
    if (function.isDeclaration()) throw Error(Error::Kind::Internal, "the builtin library lacks " + name);
    adopt(function);
  }
}

} // namespace

void linkBitcode(Module &module, abi::CpuLevel cpu) {
  SmallVector<std::string> needed;
  for (const Function &function : module)
    if (isLibraryDeclaration(function)) needed.push_back(function.getName().str());
  if (!needed.empty()) linkDefinitions(module, needed, cpu);

  for (Function &function : module) {
    if (function.getName().starts_with(laneFunctionPrefix)) markLaneFunction(function);
    // These may set errno. Having an effect also keeps them from being called for lanes that don't need them.
    if (function.getName().starts_with("weft.host.")) resetAttributes(function, MemoryEffects::inaccessibleMemOnly());
  }
}

} // namespace weft::builtins
