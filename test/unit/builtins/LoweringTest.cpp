#include "builtins/Library.h"
#include "weft/Error.h"

#include <gtest/gtest.h>
#include <llvm/AsmParser/Parser.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/SourceMgr.h>

namespace weft::builtins {
namespace {

class Lowering : public testing::Test {
protected:
  /// LLVM's parser declares the functions that `body` calls.
  llvm::Module &parse(const std::string &parameters, const std::string &body, const std::string &declarations) {
    llvm::SMDiagnostic problem;
    module = llvm::parseAssemblyString(
        declarations + "\ndefine void @run(" + parameters + ") {\n" + body + "\nret void\n}", problem, context);
    if (!module) throw std::invalid_argument(problem.getMessage().str());
    return *module;
  }

  std::string text() const {
    std::string result;
    llvm::raw_string_ostream stream(result);
    EXPECT_FALSE(llvm::verifyModule(*module, &stream)) << result;
    stream << *module;
    return result;
  }

  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> module;
};

TEST_F(Lowering, LinksTheLibrary) {
  parse("<2 x float> %x", "call <2 x float> @__spirv_ocl_exp.v2f32(<2 x float> %x)",
        "declare <2 x float> @__spirv_ocl_exp.v2f32(<2 x float>)");
  lowerLibraryCalls(*module, abi::CpuLevel::Avx512);
  EXPECT_NE(text().find("define internal float @weft.exp.f32"), std::string::npos) << text();
  lowerLaneFunctions(*module, abi::CpuLevel::Avx512);
  EXPECT_EQ(text().find("weft.lane"), std::string::npos);
  EXPECT_NE(findHostFunction("Sleef_finz_expf4_u10avx2128"), nullptr);
}

} // namespace
} // namespace weft::builtins
