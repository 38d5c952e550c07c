#include "jit/check/Sites.h"

#include "frontend/SourceFiles.h"
#include "weft/Error.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Instruction.h>
#include <llvm/Support/Path.h>

using namespace llvm;

namespace weft::jit {
namespace {

/// Clang moves what a path shares with the working directory out of the file's name.
std::string pathOf(const DILocation &location) {
  const StringRef name = location.getFilename(), folder = location.getDirectory();
  return folder.empty() || folder == "." || sys::path::is_absolute(name) ? name.str() : (folder + "/" + name).str();
}

} // namespace

ConstantInt *addSite(abi::CheckTable &table, const Instruction &instruction, abi::CheckSite site) {
  constexpr size_t limit = size_t(1) << abi::CheckTable::siteBits;
  if (table.sites.size() == limit)
    throw Error(Error::Kind::Unsupported,
                "a kernel with more than " + std::to_string(limit) + " accesses after inlining cannot be checked");
  for (const DILocation *location = instruction.getDebugLoc(); location; location = location->getInlinedAt())
    if (location->getLine() != 0) site.lines.push_back({pathOf(*location), location->getLine(), location->getColumn()});
  table.sites.push_back(std::move(site));
  return ConstantInt::get(Type::getInt32Ty(instruction.getContext()), table.sites.size() - 1);
}

void quoteSources(abi::CheckTable &table, const ProgramInput &input) {
  for (const ModuleInput &module : input.modules) {
    const std::string file = frontend::mainFileOf(module);
    const auto hasSameName = [&](const ModuleInput &other) { return frontend::mainFileOf(other) == file; };
    const StringRef source = module.contents;
    if (module.language != ModuleInput::Language::OpenClC || source.contains("#line") ||
        count_if(input.modules, hasSameName) > 1)
      continue;
    SmallVector<StringRef> lines;
    source.split(lines, '\n');
    for (abi::CheckSite &site : table.sites)
      for (abi::SourceLine &line : site.lines)
        if (line.file == file && line.line <= lines.size()) line.text = lines[line.line - 1].trim();
  }
}

} // namespace weft::jit
