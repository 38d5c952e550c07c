#pragma once

#include "abi/ModuleInfo.h"
#include "runtime/Image.h"

#include <span>

namespace weft::runtime {

/// The most local memory that a work-group may use, in variables and arguments together.
inline constexpr uint64_t maxLocalBytes = uint64_t(64) << 20;

/// A kernel's argument block, and the memory that it points to. A copy keeps that memory alive.
///
/// Each setter trusts its caller to have checked the index, the parameter's kind and the value's size.
class Arguments {
public:
  explicit Arguments(const abi::KernelInfo &kernel);

  void setValue(unsigned index, const void *value);
  void setMemory(unsigned index, const Memory &memory);
  /// For a pointer from which the kernel may reach all of `memory`, and nothing else.
  void setAddressWithin(unsigned index, const void *address, const Memory &memory);
  /// For a pointer into memory of unknown extent.
  void setAddress(unsigned index, const void *address);
  void setLocalBytes(unsigned index, uint64_t bytes);
  void setImage(unsigned index, std::shared_ptr<const Image> image);
  void setSampler(unsigned index, abi::Sampler sampler);

  bool isSet(unsigned index) const { return bindings[index].isSet; }
  std::optional<unsigned> firstUnset() const;

  const std::byte *block() const { return reinterpret_cast<const std::byte *>(lines.data()); }
  uint64_t localArgumentBytes() const { return localBytes; }
  bool fitsLocalMemory() const { return localBytes + kernel->localVariableBytes <= maxLocalBytes; }

  /// Of a scalar parameter.
  uint64_t bits(unsigned index) const;

  /// Whether all memory is reached through arguments of known extent, and none of the `written` overlaps another.
  bool areDisjoint(std::span<const unsigned> written) const;

private:
  struct alignas(abi::maxAlignment) Line {
    std::array<std::byte, abi::maxAlignment> bytes;
  };

  struct Binding {
    bool isSet = false;
    bool mayPointAnywhere = false;
    Memory memory;
    std::shared_ptr<const Image> image;
    uint64_t localBytes = 0;
  };

  void store(unsigned index, const void *value);

  const abi::KernelInfo *kernel;
  std::vector<Line> lines;
  std::vector<Binding> bindings;
  uint64_t localBytes = 0;
};

} // namespace weft::runtime
