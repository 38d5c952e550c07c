#include "frontend/Clang.h"

#include "frontend/ClangArguments.h"
#include "frontend/SourceFiles.h"
#include "weft/Error.h"

#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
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

} // namespace

std::unique_ptr<llvm::Module> runClang(llvm::LLVMContext &context, ModuleInput &source, std::string &log) {
  llvm::raw_string_ostream stream(log);
  clang::CompilerInstance compiler(makeInvocation(source));
  compiler.setVirtualFileSystem(makeFileSystem(source));
  compiler.createDiagnostics(new clang::TextDiagnosticPrinter(stream, compiler.getDiagnosticOpts()));
  compiler.setVerboseOutputStream(stream);

  GenerateIr action(context);
  if (!compiler.ExecuteAction(action) || !action.module)
    throw Error(Error::Kind::InvalidModule, llvm::StringRef(log).rtrim().str());
  return std::move(action.module);
}

} // namespace weft::frontend
