#include "jit/backend/Debuggers.h"

#include "support/Settings.h"

#include <llvm/ExecutionEngine/Orc/TargetProcess/JITLoaderGDB.h>
#include <llvm/Object/ELF.h>
#include <llvm/Support/FormatVariadic.h>

#include <fcntl.h>
#include <unistd.h>

using namespace llvm;

// gdb's "JIT compilation interface", which LLVM defines. gdb looks for the pair in each library's symbol table. Weft's
// is not exported, so another compiler in the process keeps its own.
extern "C" jit_descriptor debuggerDescriptor __asm__("__jit_debug_descriptor");
extern "C" void debuggerBreakpoint() __asm__("__jit_debug_register_code");

namespace weft::jit {
namespace {

void notify(jit_actions_t action, jit_code_entry &entry) {
  debuggerDescriptor.action_flag = action;
  debuggerDescriptor.relevant_entry = &entry;
  debuggerBreakpoint();
}

/// Writes each section's address into its header, and returns whether there are source lines.
bool place(std::string &object, const LoadedSections &sections) {
  const auto file = cantFail(object::ELF64LEFile::create(object));
  bool hasLines = false;
  for (const auto &header : cantFail(file.sections())) {
    const std::string_view name = cantFail(file.getSectionName(header));
    hasLines |= name == ".debug_line";
    if (const auto found = sections.find(name); found != sections.end() && (header.sh_flags & ELF::SHF_ALLOC))
      const_cast<object::ELF64LE::Shdr &>(header).sh_addr = found->second.address;
  }
  return hasLines;
}

} // namespace

struct DebuggerEntry::Registered : jit_code_entry {
  std::string contents;
};

DebuggerEntry::DebuggerEntry(std::string_view object, const LoadedSections &sections) {
  std::string contents(object);
  if (!place(contents, sections)) return;
  registered =
      std::make_unique<Registered>(Registered{{.next_entry = debuggerDescriptor.first_entry}, std::move(contents)});
  registered->symfile_addr = registered->contents.data();
  registered->symfile_size = registered->contents.size();
  if (registered->next_entry) registered->next_entry->prev_entry = registered.get();
  debuggerDescriptor.first_entry = registered.get();
  notify(JIT_REGISTER_FN, *registered);
}

DebuggerEntry::~DebuggerEntry() {
  if (!registered) return;
  (registered->prev_entry ? registered->prev_entry->next_entry : debuggerDescriptor.first_entry) =
      registered->next_entry;
  if (registered->next_entry) registered->next_entry->prev_entry = registered->prev_entry;
  notify(JIT_UNREGISTER_FN, *registered);
}

void tellPerf(const std::string &name, const LoadedSections &sections) {
  const auto code = sections.find(".text");
  if (!settings().perf || code == sections.end()) return;
  std::string line = formatv("{0:x-} {1:x-} {2}", code->second.address, code->second.bytes, name);
  std::replace_if(line.begin(), line.end(), [](unsigned char character) { return character < ' '; }, '?');
  line += '\n';

  // Anyone can make files in /tmp, and other compilers in the process append to this one too.
  const std::string path = formatv("/tmp/perf-{0}.map", getpid());
  const int file = open(path.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, 0600);
  if (file < 0 || write(file, line.data(), line.size()) < 0) log("cannot write to " + path);
  if (file >= 0) close(file);
}

} // namespace weft::jit
