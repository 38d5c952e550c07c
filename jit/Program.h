#pragma once

#include "abi/Declaration.h"
#include "abi/ModuleInfo.h"
#include "jit/Code.h"
#include "jit/Variant.h"
#include "support/ProgramInput.h"

#include <span>
#include <string_view>

namespace weft::jit {

/// What `Program::emit` stops at.
struct Emission {
  std::string text;
  std::vector<Remark> remarks; ///< Those made up to that stage.
};

/// Modules that have been read, checked and linked, and whose kernels can be compiled one by one.
/// All members may be called from several threads at once, and throw only Error and std::bad_alloc.
class Program {
public:
  /// Each module is SPIR-V, binary or text, or OpenCL C.
  explicit Program(ProgramInput input);
  ~Program();

  const abi::ModuleInfo &info() const;

  /// With the files that its sources include.
  const ProgramInput &input() const;

  /// The front end's warnings.
  const std::string &log() const;

  /// The size of the program-scope variables that can change.
  uint64_t variableBytes() const;

  /// The program-scope variable that the module lets the host reach by that name. It lives as long as the program.
  std::optional<std::span<std::byte>> findVariable(std::string_view name) const;

  /// `kernel` is one of info().kernels. Null unless it is written in OpenCL C.
  const abi::KernelDeclaration *declarationOf(const abi::KernelInfo &kernel) const;

  /// `kernel` is one of info().kernels. The size of the private variables that it and its functions keep in memory.
  uint64_t privateBytes(const abi::KernelInfo &kernel) const;

  /// `kernel` is one of info().kernels. The code may outlive the program.
  Code compile(const abi::KernelInfo &kernel, const Variant &variant) const;

  /// The kernel as it stands after one of stageNames(), for the CPU that LLVM knows as `cpu`, or for the host.
  Emission emit(const abi::KernelInfo &kernel, const Variant &variant, std::string_view stage,
                std::string_view cpu = {}) const;

private:
  struct State;
  std::unique_ptr<State> state;
};

struct CheckedModule {
  std::string log;
  std::vector<abi::SpecializationConstant> specializationConstants;
};

/// Finds the faults of a module that is yet to be linked, and throws them as an Error. Source learns which files it
/// includes.
CheckedModule checkModule(ModuleInput &module);

/// The stages in order, from "spirv" and "read" to "asm".
std::vector<std::string_view> stageNames();

/// The CPU that `compile` makes code for.
struct HostInfo {
  std::string name;
  unsigned vectorBits = 0;
  unsigned subGroupSize = 0; ///< For kernels that require none.
};
HostInfo hostInfo();

} // namespace weft::jit
