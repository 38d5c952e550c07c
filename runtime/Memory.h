#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace weft::runtime {

/// Bytes that kernels can reach. Copies share them.
class Memory {
public:
  enum class Contents { Zeros, Any };

  Memory() = default;

  /// Aligned to abi::maxAlignment. Throws an Error if the system refuses.
  ///
  /// A kibibyte after it belongs to nothing else. Many kernels let their last group run over the end of a buffer, which
  /// does no harm on a GPU and should not damage the process's heap.
  static Memory allocate(size_t bytes, Contents contents = Contents::Zeros);

  /// Zeros between unmapped pages, so that a stray access faults and doesn't damage the process's heap.
  static Memory allocateFenced(size_t bytes);

  /// Memory that the caller keeps alive.
  static Memory borrow(void *address, size_t bytes);

  std::byte *data() const { return start.get(); }
  size_t size() const { return bytes; }

  bool contains(size_t offset, size_t count) const { return offset <= bytes && count <= bytes - offset; }
  bool overlaps(const Memory &other) const;

  /// A part that it contains, which keeps the whole alive.
  Memory slice(size_t offset, size_t count) const { return {{start, data() + offset}, count}; }

  /// The same bytes. `action` runs when the last copy or slice of the result is gone, while the bytes are still there.
  Memory withLastAction(std::function<void()> action) const;

  /// The same bytes, which stay as long as the result does, but without putting off any last action.
  Memory withoutLastActions() const;

private:
  friend class ActionDelay;

  Memory(std::shared_ptr<std::byte> start, size_t bytes) : start(std::move(start)), bytes(bytes) {}

  std::shared_ptr<std::byte> start;
  size_t bytes = 0;
};

/// Puts off the last actions of some memory, unless they have run: not itself, but each copy of it.
class ActionDelay {
public:
  ActionDelay() = default;
  explicit ActionDelay(const Memory &memory) : watched(memory.start) {}
  ActionDelay(const ActionDelay &other) : watched(other.watched), held(watched.lock()) {}
  ActionDelay(ActionDelay &&) = default;
  ActionDelay &operator=(const ActionDelay &other) { return *this = ActionDelay(other); }
  ActionDelay &operator=(ActionDelay &&) = default;

  /// Makes a copy like the original.
  void end() { held.reset(); }

private:
  std::weak_ptr<std::byte> watched;
  std::shared_ptr<std::byte> held;
};

/// Where one thread keeps local memory and the work-items' private state. It only grows, so most launches find it
/// ready.
class Scratch {
public:
  void reserve(size_t bytes) {
    if (bytes > memory.size()) memory = Memory::allocateFenced(bytes);
  }
  std::byte *data() const { return memory.data(); }

private:
  Memory memory;
};

} // namespace weft::runtime
