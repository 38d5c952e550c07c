#pragma once

#include "opencl/Context.h"
#include "runtime/Program.h"

namespace weft::opencl {

/// Every step keeps the program's input, and only the step to an executable makes kernel IR of it. So objects,
/// libraries and binaries are all the same thing: a ProgramInput.
struct Program : Object<Program, cl_program, CL_INVALID_PROGRAM> {
  /// The call that made the program.
  enum class Origin { Source, Il, Binary, Link };

  /// What the last build, compilation or link came to.
  struct Build {
    cl_build_status status = CL_BUILD_NONE;
    std::string options;
    std::string log;
    bool hasBadOptions = false;
    std::shared_ptr<const ProgramInput> binary;
    std::shared_ptr<runtime::Program> executable;
  };

  Program(Context &context, Origin origin, ProgramInput input);

  Build lastBuild() const;

  /// Throws unless the last build succeeded. An executable binary needs no build, as on most drivers.
  std::shared_ptr<runtime::Program> executable();

  /// Takes the program to `form`. Options and headers apply to source; SPIR-V and binaries were made with theirs.
  /// A fault of the program is a result, not an exception.
  Build build(ProgramInput::Form form, const std::string &options, const FileContents &headers = {});

  /// For later builds. The program's origin is Il.
  void specialize(uint32_t id, std::span<const std::byte> value);

  const Reference<Context> context;
  const Origin origin;
  const ProgramInput input;
  std::atomic<unsigned> kernelCount = 0; ///< The kernel objects that there are; while any are, it cannot be rebuilt.

private:
  ProgramInput beginBuild();

  mutable runtime::Mutex mutex;
  Build built;
  std::map<uint32_t, uint64_t> specializationValues;
  std::optional<std::vector<abi::SpecializationConstant>> specializationConstants; ///< Read when first needed.
};

} // namespace weft::opencl
