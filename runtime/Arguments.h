#pragma once

#include "abi/ModuleInfo.h"
#include "jit/Code.h"
#include "runtime/Image.h"

#include <span>

namespace weft::runtime {

/// The most local memory that a work-group may use, in variables and arguments together.
inline constexpr uint64_t maxLocalBytes = uint64_t(64) << 20;

/// The addresses from `start` up to `end`.
struct Extent {
  uintptr_t start, end;
};

/// Knows how far a kernel can reach from a plain pointer. Any thread may ask.
class Extents {
public:
  virtual ~Extents() = default;

  /// Of the allocation that `address` points into.
  virtual std::optional<Extent> around(const void *address) const = 0;
};

/// A kernel's argument block, and the memory that it points to. It keeps that memory alive, but only a
/// copy, such as a pending launch has, puts off the memory's last actions.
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
  void setImage(unsigned index, const std::shared_ptr<const Image> &image);
  void setSampler(unsigned index, abi::Sampler sampler);

  /// For a copy that belongs to no launch.
  void endDelays() {
    for (Binding &binding : bindings) binding.delay.end();
  }

  /// Without this, a pointer within a struct may reach any memory.
  void lookUpPointersIn(std::shared_ptr<const Extents> known) { extents = std::move(known); }

  bool isSet(unsigned index) const { return bindings[index].isSet; }
  std::optional<unsigned> firstUnset() const;

  /// All that a pointer argument may reach. Empty if it is null, or of unknown extent.
  const Memory &memory(unsigned index) const { return bindings[index].memory; }
  uint64_t localBytesOf(unsigned index) const { return bindings[index].localBytes; }

  const std::byte *block() const { return reinterpret_cast<const std::byte *>(lines.data()); }
  uint64_t localArgumentBytes() const { return localBytes; }
  bool fitsLocalMemory() const { return localBytes + kernel->localVariableBytes <= maxLocalBytes; }

  /// In both, the index is that of a scalar parameter, or one that continues into `members`. An image's bits are its
  /// format's.
  bool isSet(unsigned index, std::span<const jit::Member> members) const;
  uint64_t bits(unsigned index, std::span<const jit::Member> members = {}) const;

  /// Whether all pointers among the arguments and `members` have a known extent, and none of the `written` overlaps
  /// another.
  bool areDisjoint(std::span<const unsigned> written, std::span<const jit::Member> members = {}) const;

private:
  struct alignas(abi::maxAlignment) Line {
    std::array<std::byte, abi::maxAlignment> bytes;
  };

  struct Binding {
    bool isSet = false;
    bool mayPointAnywhere = false;
    Memory memory;
    ActionDelay delay;
    std::shared_ptr<const abi::Image> image;
    uint64_t localBytes = 0;
  };

  void store(unsigned index, const void *value);
  std::optional<Extent> extentOf(const jit::Member &member) const;

  const abi::KernelInfo *kernel;
  std::shared_ptr<const Extents> extents;
  std::vector<Line> lines;
  std::vector<Binding> bindings;
  uint64_t localBytes = 0;
};

} // namespace weft::runtime
