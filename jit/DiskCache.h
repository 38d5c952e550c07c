#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace weft::jit {

/// Results of earlier compilations, in a folder that only the user can write.
///
/// Each entry is one file with a checksum, which is renamed into place, so any number of processes can share the
/// folder. Nothing here throws but std::bad_alloc: whatever goes wrong is a miss.
class DiskCache {
public:
  /// When it has grown past `maxBytes`, the entries that were used least recently go.
  explicit DiskCache(std::filesystem::path folder, uint64_t maxBytes = 512 << 20)
      : folder(std::move(folder)), maxBytes(maxBytes) {}

  /// In $XDG_CACHE_HOME/weft. Empty if WEFT_CACHE turns it off, or the user has no such place.
  static std::optional<DiskCache> forUser();

  /// `key` is a hash, fit to be a file's name.
  std::optional<std::string> load(const std::string &key) const;
  void store(const std::string &key, std::string_view contents) const;

  void prune() const;

private:
  bool isPrivate() const;

  std::filesystem::path folder;
  uint64_t maxBytes;
};

} // namespace weft::jit
