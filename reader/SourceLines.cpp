#include "reader/SourceLines.h"

#include "reader/SpirvModule.h"

#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/Module.h>

namespace weft::reader {
namespace {

/// Instructions of NonSemantic.Shader.DebugInfo.
enum DebugOp : uint32_t { DebugSource = 35, DebugLine = 103, DebugNoLine = 104 };

struct Position {
  llvm::StringRef file;
  uint32_t line = 0;
  uint32_t column = 0;
};

/// The operands of the definition of `id`, if that is an `op` with at least `count` of them.
std::optional<Operands> peek(const SpirvModule &spirv, uint32_t id, Op op, size_t count) {
  const Instruction *found = spirv.findDefinition(id);
  return found && found->op == op && found->words.size() >= count ? std::optional(found->operands()) : std::nullopt;
}

llvm::StringRef peekString(const SpirvModule &spirv, uint32_t id, Op op) {
  const Instruction *found = spirv.findDefinition(id);
  if (!found || found->op != op) return "";
  return llvm::StringRef(reinterpret_cast<const char *>(found->words.data()), found->words.size_bytes())
      .split('\0')
      .first;
}

uint32_t peekNumber(const SpirvModule &spirv, uint32_t id) {
  std::optional<Operands> constant = peek(spirv, id, Op::Constant, 1);
  return constant ? constant->literal() : 0;
}

Position parseDebugLine(const SpirvModule &spirv, Operands operands) {
  Position position;
  const uint32_t sourceId = operands.literal();
  position.file = peekString(spirv, sourceId, Op::String); // DPC++ names the file directly.
  if (std::optional<Operands> source = peek(spirv, sourceId, Op::ExtInst, 3)) {
    source->id(); // The instruction set.
    if (source->literal() == DebugSource) position.file = peekString(spirv, source->literal(), Op::String);
  }
  position.line = peekNumber(spirv, operands.literal());
  operands.id(); // The last line.
  position.column = peekNumber(spirv, operands.literal());
  return position;
}

std::optional<Position> parse(const SpirvModule &spirv, const Instruction &instruction) {
  Operands operands = instruction.operands();
  const size_t count = instruction.words.size();
  if (instruction.op == Op::Line && count >= 3)
    return Position{peekString(spirv, operands.literal(), Op::String), operands.literal(), operands.literal()};
  if (instruction.op == Op::Line || instruction.op == Op::NoLine) return Position();
  if (instruction.op != Op::ExtInst || count < 2 ||
      !peekString(spirv, operands.literal(), Op::ExtInstImport).starts_with("NonSemantic.Shader.DebugInfo"))
    return std::nullopt;
  const uint32_t debugOp = operands.literal();
  if (debugOp == DebugLine && count >= 6) return parseDebugLine(spirv, operands);
  return debugOp == DebugLine || debugOp == DebugNoLine ? std::optional(Position()) : std::nullopt;
}

} // namespace

void SourceLines::enable() {
  if (compileUnit) return;
  llvm::DIBuilder builder(output);
  compileUnit = builder.createCompileUnit(llvm::DISourceLanguageName(llvm::dwarf::DW_LANG_OpenCL),
                                          builder.createFile("module", ""), "Weft", true, "", 0, "",
                                          llvm::DICompileUnit::LineTablesOnly);
  builder.finalize();
  output.setModuleFlag(llvm::Module::Warning, "Debug Info Version", llvm::DEBUG_METADATA_VERSION);
}

llvm::DebugLoc SourceLines::start(llvm::Function &function) {
  if (!compileUnit) return {};
  llvm::DIBuilder builder(output, false, compileUnit);
  llvm::DISubprogram *subprogram =
      builder.createFunction(compileUnit, function.getName().split('.').second, "", compileUnit->getFile(), 0,
                             builder.createSubroutineType(builder.getOrCreateTypeArray({})), 0, llvm::DINode::FlagZero,
                             llvm::DISubprogram::SPFlagDefinition);
  builder.finalizeSubprogram(subprogram);
  function.setSubprogram(subprogram);
  return llvm::DILocation::get(output.getContext(), 0, 0, subprogram);
}

std::optional<llvm::DebugLoc> SourceLines::locationAfter(const SpirvModule &spirv, const Instruction &instruction,
                                                         const llvm::Function &function) const {
  const std::optional<Position> position = compileUnit ? parse(spirv, instruction) : std::nullopt;
  if (!position) return std::nullopt;
  llvm::LLVMContext &context = output.getContext();
  llvm::DILocalScope *scope = function.getSubprogram();
  if (!position->file.empty())
    scope = llvm::DILexicalBlockFile::get(context, scope, llvm::DIFile::get(context, position->file, ""), 0);
  return llvm::DebugLoc(llvm::DILocation::get(context, position->line, position->column, scope));
}

} // namespace weft::reader
