#include "runtime/Arguments.h"

#include "runtime/Arithmetic.h"

#include <algorithm>
#include <cstring>

namespace weft::runtime {

Arguments::Arguments(const abi::KernelInfo &kernel)
    : kernel(&kernel), lines(divideRoundingUp(kernel.argumentBytes, sizeof(Line))), bindings(kernel.parameters.size()) {
}

void Arguments::store(unsigned index, const void *value) {
  const abi::Parameter &parameter = kernel->parameters[index];
  std::byte *place = reinterpret_cast<std::byte *>(lines.data()) + parameter.offset;
  // Setting the same value again is common, and writing it would take the line out of the other cores' caches.
  if (std::memcmp(place, value, parameter.size) != 0) std::memcpy(place, value, parameter.size);
}

void Arguments::setValue(unsigned index, const void *value) {
  store(index, value);
  bindings[index] = {.isSet = true};
}

void Arguments::setMemory(unsigned index, const Memory &memory) { setAddressWithin(index, memory.data(), memory); }

void Arguments::setAddressWithin(unsigned index, const void *address, const Memory &memory) {
  store(index, static_cast<const void *>(&address));
  bindings[index] = {.isSet = true, .memory = memory.withoutLastActions(), .delay = ActionDelay(memory)};
}

void Arguments::setAddress(unsigned index, const void *address) {
  store(index, static_cast<const void *>(&address));
  bindings[index] = {.isSet = true, .mayPointAnywhere = address != nullptr};
}

void Arguments::setLocalBytes(unsigned index, uint64_t bytes) {
  // A size past the limit counts as just past it, so that the sum cannot wrap.
  bindings[index] = {.isSet = true, .localBytes = std::min(bytes, maxLocalBytes + 1)};
  localBytes = 0;
  for (unsigned other = 0; other < bindings.size(); ++other) {
    if (kernel->parameters[other].kind != abi::Parameter::Kind::Local) continue;
    store(other, &localBytes);
    localBytes += roundUp(bindings[other].localBytes, abi::maxAlignment);
  }
}

void Arguments::setImage(unsigned index, const std::shared_ptr<const Image> &image) {
  auto descriptor = std::make_shared<const abi::Image>(image->descriptor());
  setAddressWithin(index, descriptor.get(), image->texels());
  bindings[index].image = std::move(descriptor);
}

void Arguments::setSampler(unsigned index, abi::Sampler sampler) {
  const uint64_t bits = sampler.bits();
  store(index, &bits);
  bindings[index] = {.isSet = true};
}

std::optional<unsigned> Arguments::firstUnset() const {
  const auto found = std::ranges::find(bindings, false, &Binding::isSet);
  if (found == bindings.end()) return std::nullopt;
  return found - bindings.begin();
}

bool Arguments::isSet(unsigned index, std::span<const jit::Member> members) const {
  return isSet(index < bindings.size() ? index : members[index - bindings.size()].parameter);
}

uint64_t Arguments::bits(unsigned index, std::span<const jit::Member> members) const {
  if (index < bindings.size() && bindings[index].image) return std::bit_cast<uint64_t>(bindings[index].image->format);
  const auto read = [&](const auto &place) {
    uint64_t result = 0;
    std::memcpy(&result, block() + place.offset, std::min<size_t>(place.size, sizeof result));
    return result;
  };
  return index < bindings.size() ? read(kernel->parameters[index]) : read(members[index - bindings.size()]);
}

std::optional<Extent> Arguments::extentOf(const jit::Member &member) const {
  const void *address = nullptr;
  if (member.isPointer) std::memcpy(static_cast<void *>(&address), block() + member.offset, sizeof address);
  if (!address) return Extent{};
  return extents ? extents->around(address) : std::nullopt;
}

bool Arguments::areDisjoint(std::span<const unsigned> written, std::span<const jit::Member> members) const {
  if (std::ranges::any_of(bindings, &Binding::mayPointAnywhere)) return false;
  std::array<Extent, jit::Member::limit> ofMembers;
  for (size_t index = 0; index < members.size(); ++index) {
    const std::optional<Extent> extent = extentOf(members[index]);
    if (!extent) return false;
    ofMembers[index] = *extent;
  }
  const auto extentAt = [&](size_t index) {
    if (index >= bindings.size()) return ofMembers[index - bindings.size()];
    const auto start = reinterpret_cast<uintptr_t>(bindings[index].memory.data());
    return Extent{start, start + bindings[index].memory.size()};
  };
  for (const unsigned index : written) {
    const Extent target = extentAt(index);
    for (size_t other = 0; other < bindings.size() + members.size(); ++other)
      if (const auto [start, end] = extentAt(other);
          other != index && std::max(start, target.start) < std::min(end, target.end))
        return false;
  }
  return true;
}

} // namespace weft::runtime
