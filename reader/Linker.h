#pragma once

#include "reader/BuiltinVariables.h"
#include "reader/FloatMode.h"
#include "reader/Reader.h"
#include "reader/SourceLines.h"
#include "reader/Variable.h"

#include <deque>
#include <functional>

namespace llvm {
class BasicBlock;
class CallBase;
class CallInst;
class FunctionType;
} // namespace llvm

namespace weft::reader {

/// A function or a program-scope variable of some unit.
struct Symbol {
  Unit *unit;
  const Instruction *instruction;
};

/// Gathers what the kernels reach, from all units, into one LLVM module.
/// Since definitions are queued, a long chain of calls or addresses takes no stack.
class Linker final : public ir::FrontEnd {
public:
  Linker(llvm::Module &output, std::span<const std::string_view> modules, std::span<const SpecializationValues> values);

  std::vector<ir::Kernel> declareKernels() override;
  llvm::Constant *declareExport(std::string_view name) override;
  bool definePending() override;
  void finish(std::span<ir::Kernel> kernels) override;
  void refuse(const ir::BadCall &bad) const override;

  /// Whether a module of either language defines the name.
  bool isExported(std::string_view name) const {
    return exports.contains(name) || (other && other->declareExport(name));
  }

  /// A function is translated once for each mode in which it is called.
  llvm::Function *function(Symbol symbol, FloatMode mode);
  /// What a function pointer holds: a function that needs no attributes at its call sites.
  llvm::Function *functionAddress(Symbol symbol);
  /// The variable's address, in address space 0.
  llvm::Constant *variable(Symbol symbol);

  /// The declaration of a builtin, as docs/kernel-ir.md names it.
  llvm::Function *builtin(const std::string &stem, llvm::FunctionType *type, const Instruction &caller);

  /// A function that calls `target` with its own arguments. An argument that is a pointer where `target` takes an
  /// aggregate is loaded.
  llvm::Function *forwarder(llvm::Function &target, llvm::FunctionType *type);

  /// Where constants are evaluated. It is not part of the result.
  llvm::BasicBlock &scratchBlock();

  /// A call of one of OpenCL C's functions, which `finish` translates.
  struct OpenClCall {
    llvm::CallInst *call;
    llvm::StringRef symbol;
    const Instruction *site;
  };

  llvm::Module &output;
  std::deque<Unit> units;
  SourceLines sourceLines;
  std::map<const llvm::CallBase *, const Instruction *> callSites; ///< For messages.
  std::vector<OpenClCall> openClCalls;

private:
  struct Export {
    Symbol symbol;
    LinkageType type;
    bool isAmbiguous = false;
  };

  void addExports(Unit &unit);
  llvm::Constant *findInOtherLanguage(Symbol symbol) const;
  Symbol resolve(Symbol symbol) const;
  llvm::Function *declareFunction(Symbol symbol);
  llvm::Constant *declareVariable(Symbol symbol);

  std::map<std::string_view, Export> exports;
  std::map<std::pair<const Instruction *, FloatMode>, llvm::Function *> functions;
  std::map<llvm::Function *, llvm::Function *> addresses;
  std::map<const Instruction *, llvm::Constant *> variables;
  std::deque<std::function<void()>> pendingDefinitions;
  BuiltinVariables builtinVariables;
  llvm::BasicBlock *scratch = nullptr;
};

} // namespace weft::reader
