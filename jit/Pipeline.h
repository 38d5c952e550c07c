#pragma once

#include "abi/ModuleInfo.h"
#include "jit/Code.h"
#include "jit/Variant.h"
#include "jit/backend/Target.h"

#include <string_view>

namespace weft::jit {

struct Compiled {
  std::string output; ///< An object file, or the text after the stage that was asked for.
  ScratchLayout scratch;
  KernelTraits traits;
  bool hasRival = false;
  std::vector<Remark> remarks;
  abi::CheckTable checks;
};

/// The symbol of the abi::Entry in an object file.
inline constexpr const char *entrySymbol = "weft.entry";

/// The names of the stages, in order.
std::vector<std::string_view> pipelineStages();

/// Takes a module of kernel IR that holds one kernel through the stages, up to `lastStage` or to an object file.
Compiled runPipeline(llvm::Module &module, const abi::KernelInfo &info, const Variant &variant, const Target &target,
                     std::string_view lastStage = {});

} // namespace weft::jit
