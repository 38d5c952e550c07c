#include "runtime/check/Objects.h"

#include "runtime/check/Allocations.h"

#include <algorithm>
#include <fstream>
#include <limits>

namespace weft::runtime::check {
namespace {

using abi::Space;

uintptr_t startOf(const Memory &memory) { return reinterpret_cast<uintptr_t>(memory.data()); }

bool overlap(const Object &first, const Object &second) {
  return first.contains(second.start) || second.contains(first.start);
}

std::vector<Object> readMappings() {
  constexpr uintptr_t lowest = 64 << 10;
  std::ifstream list("/proc/self/maps");
  if (!list) return {{.start = lowest, .bytes = (uint64_t(1) << 47) - lowest, .kind = Object::Kind::Host}};

  std::vector<Object> mappings;
  uintptr_t start = 0, end = 0;
  char dash = 0;
  for (std::string rights; list >> std::hex >> start >> dash >> end >> rights;
       list.ignore(std::numeric_limits<std::streamsize>::max(), '\n')) {
    if (!rights.starts_with('r')) continue;
    const Space space = rights.starts_with("rw") ? Space::Global : Space::Constant;
    if (mappings.empty() || mappings.back().start + mappings.back().bytes != start || mappings.back().space != space)
      mappings.push_back({.start = start, .kind = Object::Kind::Host, .space = space});
    mappings.back().bytes += end - start;
  }
  return mappings;
}

} // namespace

Objects::Objects(const abi::CheckTable &table, const abi::KernelInfo &kernel, const Arguments &arguments,
                 const Memory &scratch)
    : scratch(scratch), parameterCount(kernel.parameters.size()), writesByAddress(table.writesUnknownVariables),
      lastBySite(table.sites.size()) {
  for (const abi::CheckVariable &variable : table.variables) {
    const auto index = static_cast<uint32_t>(variables.size());
    Object &object = variables.emplace_back(Object{0, variable.bytes, index, Object::Kind::Variable, variable.space});
    object.needsHistory = variable.space == Space::Local || (variable.space == Space::Global && variable.isWritten);
    if (index >= parameterCount || variable.space == Space::Private) continue;

    const Memory &memory = arguments.memory(index);
    object.start = startOf(memory);
    object.bytes = variable.space == Space::Local ? arguments.localBytesOf(index) : memory.size();
    if (variable.space == Space::Local) continue;
    object.isBuffer = true;
    const std::optional<Allocation> allocation = findAllocation(arguments.bits(index));
    if ((!memory.data() && arguments.bits(index) != 0) || (allocation && allocation->isReleased)) {
      object = {};
      writesByAddress |= variable.isWritten;
    }
  }

  // What the kernel only reads through one name may be written through another.
  const std::vector<Object> alone = variables;
  for (Object &object : variables) {
    const bool isBuffer = object.isBuffer && object.start != 0;
    const auto writesIt = [&](const Object &other) {
      return other.needsHistory && other.start != 0 && overlap(object, other);
    };
    object.needsHistory |= (writesByAddress && (isBuffer || object.space == Space::Global)) ||
                           (isBuffer && std::ranges::any_of(std::span(alone).first(parameterCount), writesIt));
    if (isBuffer) buffers.push_back(object);
  }
  std::ranges::sort(buffers, {}, [](const Object &buffer) { return std::pair(~buffer.bytes, buffer.variable); });
}

void Objects::declare(uint32_t variable, uintptr_t address, uint64_t bytes) {
  Object object = variables[variable];
  object.start = address;
  if (variable >= parameterCount) object.bytes = bytes;
  // Most declarations repeat those of the work-item before. The others replace what was there.
  auto next = declared.lower_bound(address);
  if (next != declared.end() && next->first == address && next->second.bytes == object.bytes) {
    next->second = object;
    return;
  }
  if (next != declared.begin() && std::prev(next)->second.contains(address)) --next;
  while (next != declared.end() && (next->first <= address || object.contains(next->first)))
    next = declared.erase(next);
  declared.emplace_hint(next, address, object);
}

Object Objects::search(uint32_t site, uintptr_t origin, uintptr_t address) {
  std::optional<Object> object = at(origin);
  if (!object || !object->contains(address)) {
    // A pointer just past an object's end belongs to that object, though the next may start there.
    const std::optional<Object> before = at(origin - 1);
    if (before && (!object || before->contains(address))) object = before;
  }
  // Programs also keep pointers that are out of bounds until an index is added.
  if (!object) object = at(address);
  if (!object) return hostMemoryAt(address);
  if (object->space != Space::Private) lastBySite[site] = *object;
  return *object;
}

std::optional<Object> Objects::at(uintptr_t address) const {
  const auto next = declared.upper_bound(address);
  if (next != declared.begin() && std::prev(next)->second.contains(address)) return std::prev(next)->second;
  for (const Object &buffer : buffers)
    if (buffer.contains(address)) return buffer;
  const std::optional<Allocation> allocation = findAllocation(address);
  if (!allocation) return std::nullopt;
  return Object{.start = startOf(allocation->memory),
                .bytes = allocation->memory.size(),
                .kind = allocation->isReleased ? Object::Kind::Released : Object::Kind::Allocation,
                .needsHistory = writesByAddress};
}

Object Objects::hostMemoryAt(uintptr_t address) {
  if (address - startOf(scratch) < scratch.size()) return {};
  if (mappings.empty()) mappings = readMappings();
  const auto next = std::ranges::upper_bound(mappings, address, {}, &Object::start);
  if (next == mappings.begin() || !std::prev(next)->contains(address)) return {};
  Object mapping = *std::prev(next);
  mapping.needsHistory = writesByAddress;
  return mapping;
}

} // namespace weft::runtime::check
