#include "frontend/SourceFiles.h"

#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/VirtualFileSystem.h>

asm(".pushsection .rodata\nweftOpenClBaseHeader: .incbin \"" WEFT_OPENCL_BASE_HEADER "\"\n.byte 0\n.popsection");
asm(".pushsection .rodata\nweftOpenClExtensions: .incbin \"" WEFT_OPENCL_EXTENSIONS "\"\n.byte 0\n.popsection");
extern "C" __attribute__((visibility("hidden"))) const char weftOpenClBaseHeader[], weftOpenClExtensions[];

using namespace llvm;

namespace weft::frontend {
namespace {

/// `contents` ends before a zero, and outlives `files`.
void addFile(vfs::InMemoryFileSystem &files, const Twine &path, StringRef contents) {
  files.addFile(path, 0, MemoryBuffer::getMemBuffer(contents));
}

/// Copies what is asked for from the disk to memory, and answers from there.
class Recorder : public vfs::ProxyFileSystem {
public:
  Recorder(const IntrusiveRefCntPtr<vfs::InMemoryFileSystem> &memory, FileContents &record)
      : ProxyFileSystem(memory), memory(*memory), record(record) {}

  ErrorOr<vfs::Status> status(const Twine &path) override {
    fetch(path);
    return memory.status(path);
  }

  ErrorOr<std::unique_ptr<vfs::File>> openFileForRead(const Twine &path) override {
    fetch(path);
    return memory.openFileForRead(path);
  }

private:
  void fetch(const Twine &path) {
    if (memory.exists(path)) return;
    if (sys::fs::is_directory(path)) {
      memory.addFile(path, 0, MemoryBuffer::getMemBuffer(""), std::nullopt, std::nullopt,
                     sys::fs::file_type::directory_file);
    } else if (sys::fs::is_regular_file(path)) {
      if (const auto file = MemoryBuffer::getFileAsStream(path))
        addFile(memory, path, record.try_emplace(path.str(), (*file)->getBuffer()).first->second);
    }
  }

  vfs::InMemoryFileSystem &memory;
  FileContents &record;
};

std::string workingDirectory() {
  SmallString<128> path;
  return sys::fs::current_path(path) ? "/" : std::string(path);
}

} // namespace

std::string mainFileOf(const ModuleInput &source) { return source.path.empty() ? "<source>" : source.path; }

IntrusiveRefCntPtr<vfs::FileSystem> makeFileSystem(ModuleInput &source) {
  const bool isRecorded = source.included.has_value();
  IncludedFiles &included = isRecorded ? *source.included : source.included.emplace(IncludedFiles{workingDirectory()});

  auto memory = makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  std::ignore = memory->setCurrentWorkingDirectory(included.workingDirectory);
  addFile(*memory, mainFileOf(source), source.contents);
  addFile(*memory, Twine(systemFolder) + "/opencl-c-base.h", weftOpenClBaseHeader);
  addFile(*memory, extensionsHeader, weftOpenClExtensions);
  for (const auto &[name, contents] : source.headers) addFile(*memory, Twine(headerFolder) + "/" + name, contents);
  for (const auto &[path, contents] : included.contents) addFile(*memory, path, contents);
  if (isRecorded) return memory;
  return makeIntrusiveRefCnt<Recorder>(memory, included.contents);
}

} // namespace weft::frontend
