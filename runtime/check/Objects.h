#pragma once

#include "abi/Check.h"
#include "runtime/Arguments.h"

#include <map>

namespace weft::runtime::check {

/// A stretch of memory that an access must stay within.
struct Object {
  enum class Kind : uint8_t {
    Variable,   ///< Or an argument.
    Allocation, ///< See Allocations.h.
    Released,   ///< An allocation that has been freed.
    Host,       ///< Whatever else the process has mapped. Where one thing ends there and the next starts is unknown.
    Nothing,
  };

  uintptr_t start = 0;
  uint64_t bytes = 0;
  uint32_t variable = abi::CheckTable::unknownVariable;
  Kind kind = Kind::Nothing;
  abi::Space space = abi::Space::Global;
  bool isBuffer = false;     ///< The arguments say where it is. For any other variable, the code does.
  bool needsHistory = false; ///< Several work-items can reach it, and it is local or may be written.

  bool contains(uintptr_t address, uint64_t count = 1) const {
    return address - start <= bytes && count <= bytes - (address - start);
  }
};

/// Finds the object that an access is meant for.
class Objects {
public:
  /// `scratch` is where the launch keeps its local and private memory.
  Objects(const abi::CheckTable &table, const abi::KernelInfo &kernel, const Arguments &arguments,
          const Memory &scratch);

  /// The operands are those of Checker::access. The result is valid until the next call.
  const Object &of(uint32_t site, uint32_t variable, uintptr_t origin, uintptr_t address) {
    if (variable != abi::CheckTable::unknownVariable && variables[variable].kind == Object::Kind::Variable) {
      Object &object = variables[variable];
      if (!object.isBuffer && object.start != origin) object.start = origin;
      return object;
    }
    const Object &last = lastBySite[site];
    return last.contains(origin) && last.contains(address) ? last : searched = search(site, origin, address);
  }

  void declare(uint32_t variable, uintptr_t address, uint64_t bytes);

private:
  Object search(uint32_t site, uintptr_t origin, uintptr_t address);
  std::optional<Object> at(uintptr_t address) const;
  Object hostMemoryAt(uintptr_t address);

  const Memory scratch;
  const size_t parameterCount;
  bool writesByAddress; ///< Some write has no variable, so it may reach anything.

  /// A pointer argument of unknown extent is Nothing.
  std::vector<Object> variables;
  std::vector<Object> buffers;          ///< The largest first, since one may be a part of another.
  std::map<uintptr_t, Object> declared; ///< By start. No two overlap.
  std::vector<Object> mappings;         ///< The process's, in rising order, once they are needed.
  std::vector<Object> lastBySite;
  Object searched;
};

} // namespace weft::runtime::check
