#pragma once

#include "abi/CpuLevel.h"

#include <cstdint>
#include <memory>
#include <string>

namespace llvm {
class Function;
class Module;
class TargetMachine;
} // namespace llvm

namespace weft::jit {

/// A CPU to make code for. The compiler names x86's features and instructions only in this folder.
class Target {
public:
  /// The host, or with WEFT_CPU a CPU whose code the host can run.
  static const Target &host();
  /// By LLVM's name for it. Throws an Error for a name that LLVM doesn't know, or a CPU without SSE4.2.
  static Target named(const std::string &name);

  std::string name; ///< Only tunes the code: the features alone decide which instructions it has.
  std::string features;
  abi::CpuLevel level;
  /// An output this large is pushed out of the caches before anything can read it.
  uint64_t streamingBytes = 24 << 20;

  /// Whether they take longer than a load for each lane.
  bool hasSlowGathers() const { return name == "znver1" || name == "znver2"; }
  unsigned defaultSubGroupSize() const { return level == abi::CpuLevel::Avx512 ? 16 : 8; }

  /// A machine is for one thread at a time.
  std::unique_ptr<llvm::TargetMachine> createMachine(bool hot) const;
  void setAttributes(llvm::Function &function) const;
};

/// The module as an object file, or as assembly text.
std::string generateCode(llvm::Module &module, llvm::TargetMachine &machine, bool asText);

} // namespace weft::jit
