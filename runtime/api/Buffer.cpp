#include "weft/Buffer.h"

#include "runtime/Memory.h"
#include "runtime/api/Types.h"

#include <algorithm>

namespace weft {

Buffer::Buffer(const runtime::Memory &memory) : memory(std::make_shared<runtime::Memory>(memory)) {}

Buffer::Buffer(size_t bytes) : Buffer(runtime::Memory::allocate(bytes)) {}

Buffer Buffer::copyOf(std::span<const std::byte> contents) {
  Buffer buffer(contents.size());
  std::ranges::copy(contents, buffer.bytes().begin());
  return buffer;
}

std::span<std::byte> Buffer::bytes() const { return {memory->data(), memory->size()}; }

Buffer Buffer::slice(size_t offset, size_t count) const {
  if (!memory->contains(offset, count))
    api::refuse(std::to_string(count) + " bytes at offset " + std::to_string(offset) + " are not within a buffer of " +
                std::to_string(memory->size()));
  return Buffer(memory->slice(offset, count));
}

} // namespace weft
