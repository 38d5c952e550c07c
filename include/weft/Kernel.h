#pragma once

#include "weft/Buffer.h"
#include "weft/Finding.h"
#include "weft/Image.h"
#include "weft/Types.h"

#include <string_view>

namespace weft {

namespace runtime {
struct Kernel;
}

/// The argument for a `local` pointer.
struct LocalMemory {
  size_t bytes = 0;
};

/// A decision of the compiler's that a kernel's author may want to know of.
struct Remark {
  unsigned region = 0; ///< The stretches of code between barriers are numbered from 0.
  unsigned line = 0;   ///< In the source, or 0 if unknown.
  std::string text;
};

/// A kernel as it stands after some stage of the compiler.
struct Listing {
  std::string text;
  std::vector<Remark> remarks;
};

/// The compiler's stages in order, from "spirv" and "read" to "asm".
WEFT_API std::vector<std::string_view> stageNames();

/// One of a program's kernels, and its arguments. A copy has arguments of its own, and shares the compiled code.
class WEFT_API Kernel {
public:
  Kernel(const Kernel &other);
  Kernel &operator=(const Kernel &other);
  ~Kernel();

  const Signature &signature() const { return *description; }

  /// Sets all arguments, in order. Each is something that `set` takes.
  template <class... Values> Kernel &setArguments(Values &&...values) {
    checkArgumentCount(sizeof...(Values));
    unsigned index = 0;
    (set(index++, std::forward<Values>(values)), ...);
    return *this;
  }

  /// A pointer parameter takes a Buffer; a container, which must outlive the launch; a plain pointer; or `nullptr`.
  /// A `local` pointer takes LocalMemory, an image an Image, and a sampler a Sampler. Any other parameter takes a value
  /// of its size: a number, an array for a vector, or a struct.
  template <class Value> void set(unsigned index, Value &&value) {
    using Plain = std::remove_cvref_t<Value>;
    if constexpr (isOneOf<Plain, Buffer, LocalMemory, Image, Sampler>) {
      bind(index, value);
    } else if constexpr (std::is_pointer_v<Plain> || std::is_null_pointer_v<Plain>) {
      bindAddress(index, value);
    } else if constexpr (Contiguous<Plain>) {
      bindElements(index, std::as_bytes(std::span(value)), typeOf<std::ranges::range_value_t<Plain>>(),
                   std::ranges::borrowed_range<Value>);
    } else {
      static_assert(std::is_trivially_copyable_v<Plain>, "a kernel's argument is passed as its bytes");
      bindValue(index, std::as_bytes(std::span(&value, 1)), typeOf<Plain>());
    }
  }

  /// The code that launches like this one would come to run, after one of stageNames(). It assumes the arguments that
  /// are set and the sizes that are given. `cpu` is a name that LLVM knows; without one it is the host.
  Listing emit(std::string_view stage, const Range &range = {}, std::string_view cpu = {}) const;

  /// Runs the kernel now, on this thread, and returns the faults that it meets. docs/debugging.md lists them. Findings
  /// have source lines if the module has, or if its OpenCL C was built with `-g`.
  std::vector<Finding> check(const Range &range) const;

private:
  friend class Program;
  friend class Queue;

  Kernel(const runtime::Kernel &kernel, std::shared_ptr<const Signature> description);

  template <class Value, class... Choices> static constexpr bool isOneOf = (std::is_same_v<Value, Choices> || ...);

  /// Bytes and structs say nothing of what they hold.
  template <class Element> static constexpr Type typeOf() {
    if (!std::is_arithmetic_v<Element> || sizeof(Element) == 1) return {};
    return {std::is_integral_v<Element> ? Type::Kind::Integer : Type::Kind::Float, 8 * sizeof(Element)};
  }

  void checkArgumentCount(size_t count) const;
  void bind(unsigned index, const Buffer &buffer);
  void bind(unsigned index, LocalMemory memory);
  void bind(unsigned index, const Image &image);
  void bind(unsigned index, Sampler sampler);
  void bindAddress(unsigned index, const void *address);
  void bindElements(unsigned index, std::span<const std::byte> bytes, Type element, bool outlivesCall);
  void bindValue(unsigned index, std::span<const std::byte> bytes, Type element);

  std::unique_ptr<runtime::Kernel> kernel;
  std::shared_ptr<const Signature> description;
};

} // namespace weft
