#include "jit/DiskCache.h"

#include "support/Settings.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/xxhash.h>

#include <algorithm>
#include <fstream>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#include <vector>

namespace weft::jit {
namespace {

namespace fs = std::filesystem;

/// To list the folder takes too long to do it for each entry.
constexpr uint64_t storesPerPrune = 32;

/// It covers the key too, so that no entry can stand in for another.
std::string checksumOf(const std::string &key, std::string_view contents) {
  const uint64_t sum = llvm::xxh3_64bits(llvm::StringRef(contents)) ^ llvm::xxh3_64bits(key);
  return {reinterpret_cast<const char *>(&sum), sizeof sum};
}

/// To write past the process's limit would raise SIGXFSZ, which ends it.
bool mayWriteFileOf(uint64_t bytes) {
  rlimit limit{};
  return getrlimit(RLIMIT_FSIZE, &limit) == 0 && bytes <= limit.rlim_cur;
}

} // namespace

std::optional<DiskCache> DiskCache::forUser() {
  llvm::SmallString<128> root;
  if (!settings().cache || !llvm::sys::path::cache_directory(root) || !llvm::sys::path::is_absolute(root))
    return std::nullopt;
  return DiskCache(fs::path(root.c_str()) / "weft");
}

/// Entries are run as code, so nobody else may be able to put one there.
bool DiskCache::isPrivate() const {
  struct stat status{};
  return stat(folder.c_str(), &status) == 0 && status.st_uid == geteuid() &&
         (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

std::optional<std::string> DiskCache::load(const std::string &key) const {
  if (!isPrivate()) return std::nullopt;
  // Read, not mapped: another process may cut the file short.
  const auto file = llvm::MemoryBuffer::getFile((folder / key).string(), false, false, true);
  if (!file) return std::nullopt;
  const llvm::StringRef contents = (*file)->getBuffer().substr(sizeof(uint64_t));
  if (!(*file)->getBuffer().starts_with(checksumOf(key, contents))) return std::nullopt;
  std::error_code ignored;
  fs::last_write_time(folder / key, fs::file_time_type::clock::now(), ignored);
  return contents.str();
}

void DiskCache::store(const std::string &key, std::string_view contents) const {
  if (!mayWriteFileOf(sizeof(uint64_t) + contents.size())) return;
  if (llvm::sys::fs::create_directories(folder.string(), true, llvm::sys::fs::owner_all) || !isPrivate()) return;
  llvm::SmallString<128> temporary;
  if (llvm::sys::fs::createUniqueFile((folder / "new-%%%%%%%%%%%%").string(), temporary)) return;
  std::error_code error;
  if ((std::ofstream(temporary.c_str(), std::ios::binary) << checksumOf(key, contents) << contents).flush())
    fs::rename(temporary.c_str(), folder / key, error);
  fs::remove(temporary.c_str(), error);
  if (llvm::xxh3_64bits(key) % storesPerPrune == 0) prune();
}

void DiskCache::prune() const {
  std::vector<std::tuple<fs::file_time_type, uint64_t, fs::path>> entries;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    std::error_code gone;
    const uint64_t size = entry->file_size(gone);
    if (!gone) entries.emplace_back(entry->last_write_time(gone), size, entry->path());
  }
  std::ranges::sort(entries, std::greater());
  uint64_t kept = 0;
  for (const auto &[used, size, path] : entries) {
    kept += size;
    if (kept > maxBytes) fs::remove(path, error);
  }
}

} // namespace weft::jit
