#include "frontend/Clang.h"

#include "frontend/ClangArguments.h"
#include "frontend/SourceFiles.h"
#include "weft/Error.h"

#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/Module.h>

namespace weft::frontend {
namespace {

/// clang's own actions would bring its pass pipelines and back ends into the library.
class GenerateIr : public clang::ASTFrontendAction {
public:
  explicit GenerateIr(llvm::LLVMContext &context) : context(context) {}

  std::unique_ptr<llvm::Module> module;

protected:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &compiler,
                                                        llvm::StringRef path) override {
    std::unique_ptr<clang::CodeGenerator> consumer = clang::CreateLLVMCodeGen(compiler, path, context);
    generator = consumer.get();
    return consumer;
  }

  void EndSourceFileAction() override {
    if (generator) module = std::unique_ptr<llvm::Module>(generator->ReleaseModule());
  }

private:
  llvm::LLVMContext &context;
  clang::CodeGenerator *generator = nullptr;
};

std::shared_ptr<clang::CompilerInvocation> makeInvocation(const ModuleInput &source) {
  const std::vector<std::string> arguments = clangArguments(source.options);
  const auto words = llvm::map_to_vector(arguments, [](const std::string &argument) { return argument.c_str(); });
  clang::DiagnosticOptions options;
  clang::DiagnosticsEngine diagnostics(clang::DiagnosticIDs::create(), options, new clang::IgnoringDiagConsumer());
  auto invocation = std::make_shared<clang::CompilerInvocation>();
  if (!clang::CompilerInvocation::CreateFromArgs(*invocation, words, diagnostics))
    throw Error(Error::Kind::InvalidArgument, "clang refuses the options '" + source.options + "'");
  invocation->getFrontendOpts().Inputs = {clang::FrontendInputFile(mainFileOf(source), clang::Language::OpenCL)};
  return invocation;
}

/// Null if there are errors.
std::unique_ptr<llvm::Module> compile(llvm::LLVMContext &context, ModuleInput &source, bool withExtensions,
                                      std::string &log) {
  llvm::raw_string_ostream stream(log);
  clang::CompilerInstance compiler(makeInvocation(source));
  if (withExtensions) compiler.getPreprocessorOpts().Includes.emplace_back(extensionsHeader);
  compiler.setVirtualFileSystem(makeFileSystem(source));
  compiler.createDiagnostics(new clang::TextDiagnosticPrinter(stream, compiler.getDiagnosticOpts()));
  compiler.setVerboseOutputStream(stream);

  GenerateIr action(context);
  return compiler.ExecuteAction(action) ? std::move(action.module) : nullptr;
}

} // namespace

std::unique_ptr<llvm::Module> runClang(llvm::LLVMContext &context, ModuleInput &source, std::string &log) {
  const bool wasRecorded = source.included.has_value();
  std::string diagnostics;
  std::unique_ptr<llvm::Module> module = compile(context, source, false, diagnostics);
  // To parse Extensions.cl takes longer than to compile a small kernel, so only those pay for it who miss a function.
  if (!module && llvm::StringRef(diagnostics).contains("'intel_")) {
    if (!wasRecorded) source.included.reset();
    diagnostics.clear();
    module = compile(context, source, true, diagnostics);
  }
  log += diagnostics;
  if (!module) throw Error(Error::Kind::InvalidModule, llvm::StringRef(log).rtrim().str());
  return module;
}

} // namespace weft::frontend
