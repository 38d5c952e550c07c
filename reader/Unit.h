#pragma once

#include "reader/Constants.h"
#include "reader/Limits.h"
#include "reader/Reader.h"
#include "reader/SpirvModule.h"
#include "reader/Types.h"

namespace llvm {
class Module;
} // namespace llvm

namespace weft::reader {

class Linker;

/// One of the modules that are being read, with what has been translated of it.
struct Unit {
  Unit(std::string_view module, uint32_t moduleNumber, Linker &linker, llvm::Module &output)
      : spirv(module, moduleNumber), linker(linker), output(output) {}

  const SpirvModule spirv;
  Linker &linker;
  llvm::Module &output; ///< Shared by all units.
  Types types{*this};
  Constants constants{*this};
  SpecializationValues specializationValues;
  unsigned nesting = 0;
};

/// Lives while a type or constant is translated. It bounds the recursion, and so also ends a cycle.
class Nesting {
public:
  Nesting(Unit &unit, const Instruction &instruction) : depth(unit.nesting) {
    instruction.require(depth < limits::nesting, "the definition depends on itself, or is nested more than " +
                                                     llvm::Twine(limits::nesting) + " deep");
    ++depth;
  }
  Nesting(const Nesting &) = delete;
  ~Nesting() { --depth; }

private:
  unsigned &depth;
};

} // namespace weft::reader
