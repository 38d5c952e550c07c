#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace spirv_run {

/// "-" is standard input. That or a pipe gives the same contents every time.
std::string readFile(const std::string &path);

/// Files that take the place of existing ones together, and only once all have been written in full.
class OutputFiles {
public:
  OutputFiles() = default;
  OutputFiles(const OutputFiles &) = delete;
  OutputFiles &operator=(const OutputFiles &) = delete;

  /// Removes what was not committed.
  ~OutputFiles();

  /// "-" is standard output. That, a device or a pipe is written at once.
  void add(const std::string &path, std::string_view contents);

  void commit();

private:
  struct Pending {
    std::filesystem::path temporary, target;
  };
  std::vector<Pending> pending;
};

/// Throws if OutputFiles would not be able to make the file. An empty path is no file.
void checkWritable(const std::string &path);

/// Writes to standard output, and throws if that fails.
void print(std::string_view text);

} // namespace spirv_run
