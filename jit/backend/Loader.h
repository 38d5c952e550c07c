#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace weft::jit {

/// An object file in executable memory, linked by ORC. The memory is freed with it.
class LoadedObject {
public:
  /// Undefined symbols are those of `dependency`, which is kept alive, or host functions of the builtin library.
  LoadedObject(std::string_view object, std::shared_ptr<const LoadedObject> dependency);
  ~LoadedObject();

  void *find(const std::string &symbol) const;

  /// Shows the object to gdb and perf as `name`, once `find` has linked it. `object` is what it was made from.
  void announce(std::string_view object, const std::string &name);

private:
  struct Library;
  std::shared_ptr<const LoadedObject> dependency;
  std::unique_ptr<Library> library;
};

} // namespace weft::jit
