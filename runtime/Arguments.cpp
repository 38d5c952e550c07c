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
  const abi::Parameter &parameter = kernel->parameters[index];
  store(index, value);
  const bool isStruct = parameter.type.kind == abi::ValueType::Kind::Unknown;
  bindings[index] = {.isSet = true, .mayPointAnywhere = isStruct && parameter.size >= sizeof(void *)};
}

void Arguments::setMemory(unsigned index, const Memory &memory) { setAddressWithin(index, memory.data(), memory); }

void Arguments::setAddressWithin(unsigned index, const void *address, const Memory &memory) {
  store(index, static_cast<const void *>(&address));
  bindings[index] = {.isSet = true, .memory = memory};
}

void Arguments::setAddress(unsigned index, const void *address) {
  store(index, static_cast<const void *>(&address));
  bindings[index] = {.isSet = true, .mayPointAnywhere = address != nullptr};
}

void Arguments::setLocalBytes(unsigned index, uint64_t bytes) {
  // A size past the limit counts as just past it, so that the sum cannot wrap.
  bindings[index] = {.isSet = true, .localBytes = roundUp(std::min(bytes, maxLocalBytes + 1), abi::maxAlignment)};
  localBytes = 0;
  for (unsigned other = 0; other < bindings.size(); ++other) {
    if (kernel->parameters[other].kind != abi::Parameter::Kind::Local) continue;
    store(other, &localBytes);
    localBytes += bindings[other].localBytes;
  }
}

void Arguments::setImage(unsigned index, std::shared_ptr<const Image> image) {
  const auto address = reinterpret_cast<uintptr_t>(&image->descriptor());
  store(index, &address);
  bindings[index] = {.isSet = true, .memory = image->texels(), .image = std::move(image)};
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

uint64_t Arguments::bits(unsigned index) const {
  const abi::Parameter &parameter = kernel->parameters[index];
  uint64_t result = 0;
  std::memcpy(&result, block() + parameter.offset, std::min<size_t>(parameter.size, sizeof result));
  return result;
}

bool Arguments::areDisjoint(std::span<const unsigned> written) const {
  for (const Binding &binding : bindings) {
    if (binding.mayPointAnywhere) return false;
    for (const unsigned index : written)
      if (&bindings[index] != &binding && bindings[index].memory.overlaps(binding.memory)) return false;
  }
  return true;
}

} // namespace weft::runtime
