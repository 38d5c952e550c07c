#include "Files.h"

#include "Status.h"
#include "Text.h"

#include <array>
#include <cstdio>
#include <map>
#include <memory>
#include <unistd.h>

namespace spirv_run {
namespace {

namespace fs = std::filesystem;

using File = std::unique_ptr<std::FILE, int (*)(std::FILE *)>;

[[noreturn]] void refuseFile(const std::string &verb, const std::string &path, int error = errno) {
  refuse("cannot " + verb + ' ' + inQuotes(path) + ": " + std::generic_category().message(error));
}

void write(std::FILE *file, std::string_view contents, const std::string &name) {
  if (!file || std::fwrite(contents.data(), 1, contents.size(), file) != contents.size() || std::fflush(file) != 0)
    refuseFile("write", name);
}

} // namespace

std::string readFile(const std::string &path) {
  static std::map<std::string, std::string> drained;
  if (drained.contains(path)) return drained.at(path);
  const File file(std::fopen(path == "-" ? "/dev/stdin" : path.c_str(), "rb"), std::fclose);
  if (!file) refuseFile("read", path);
  std::string contents;
  std::error_code unknown;
  if (const uintmax_t size = fs::file_size(path, unknown); !unknown) contents.reserve(size);
  std::array<char, 1 << 16> piece{};
  while (const size_t count = std::fread(piece.data(), 1, piece.size(), file.get()))
    contents.append(piece.data(), count);
  if (std::ferror(file.get())) refuseFile("read", path);
  if (std::fseek(file.get(), 0, SEEK_CUR) != 0) drained.emplace(path, contents);
  return contents;
}

OutputFiles::~OutputFiles() {
  std::error_code ignored;
  for (const Pending &file : pending) fs::remove(file.temporary, ignored);
}

void OutputFiles::add(const std::string &path, std::string_view contents) {
  if (path == "-") return print(contents);
  std::error_code error;
  const fs::file_status existing = fs::status(path, error);
  if (fs::exists(existing) && !fs::is_regular_file(existing))
    return write(File(std::fopen(path.c_str(), "wb"), std::fclose).get(), contents, path);

  // A symbolic link stays one.
  const fs::path target = fs::exists(existing) ? fs::canonical(path, error) : fs::path(path);
  const std::string name = ".spirv-run-" + std::to_string(getpid()) + '-' + std::to_string(pending.size());
  const fs::path temporary = target.parent_path() / name;
  const File file(std::fopen(temporary.c_str(), "wbx"), std::fclose);
  if (!file) refuseFile("write", path);
  pending.push_back({temporary, target});
  if (fs::exists(existing)) fs::permissions(temporary, existing.permissions(), error);
  write(file.get(), contents, path);
}

void OutputFiles::commit() {
  for (const Pending &file : pending)
    if (std::rename(file.temporary.c_str(), file.target.c_str()) != 0) refuseFile("write", file.target);
  pending.clear();
}

void checkWritable(const std::string &path) {
  std::error_code error;
  const fs::file_status existing = fs::status(path, error);
  if (!path.empty() && !fs::is_other(existing)) OutputFiles().add(path, "");
}

void print(std::string_view text) { write(stdout, text, "standard output"); }

} // namespace spirv_run
