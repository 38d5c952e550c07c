// What the library does to IR. The tests that run kernels check the results.

#include "builtins/Builtin.h"
#include "builtins/Library.h"
#include "weft/Error.h"

#include <gtest/gtest.h>
#include <llvm/AsmParser/Parser.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/SourceMgr.h>

namespace weft::builtins {
namespace {

using abi::CpuLevel;

constexpr CpuLevel levels[] = {CpuLevel::Sse42, CpuLevel::Avx2, CpuLevel::Avx512};

/// Expects each of `parts` in the text, and none of those that start with '!'.
void expectText(const std::string &text, std::initializer_list<std::string_view> parts) {
  for (const std::string_view part : parts) {
    const bool isUnwanted = part.starts_with('!');
    EXPECT_NE(text.contains(part.substr(isUnwanted)), isUnwanted) << part << " in " << text.substr(0, 4000);
  }
}

/// A function that calls `callee` with its own parameters.
std::string caller(const std::string &result, const std::string &callee, const std::vector<std::string> &types) {
  std::string parameters;
  for (size_t index = 0; index < types.size(); ++index)
    parameters.append(index > 0 ? ", " : "").append(types[index]).append(" %x").append(std::to_string(index));
  const std::string call = result + " @" + callee + "(" + parameters + ")";
  return "declare " + call + "\ndefine void @call." + callee + "(" + parameters + ") {\ncall " + call +
         "\nret void\n}\n";
}

class Lowering : public testing::Test {
protected:
  llvm::Module &parse(const std::string &source) {
    llvm::SMDiagnostic problem;
    module = llvm::parseAssemblyString(source, problem, context);
    if (!module) throw std::invalid_argument(problem.getMessage().str());
    return *module;
  }

  std::string verifiedText() const {
    std::string text;
    llvm::raw_string_ostream stream(text);
    EXPECT_FALSE(llvm::verifyModule(*module, &stream)) << text;
    stream << *module;
    return text;
  }

  std::string complaintAbout(const std::string &source) {
    try {
      checkCalls(parse(source));
    } catch (const Error &error) {
      return error.what();
    }
    return "";
  }

  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> module;
};

TEST_F(Lowering, RefusesByName) {
  expectText(complaintAbout(caller("float", "__spirv_ocl_bessel.f32", {"float"})),
             {"__spirv_ocl_bessel is not supported"});
  for (const std::string &source :
       {caller("float", "__spirv_ocl_exp.a", {"double"}), caller("i32", "__spirv_ocl_exp.b", {"i32"}),
        caller("float", "__spirv_ocl_exp.c", {"float", "float"}),
        caller("<2 x float>", "__spirv_ocl_exp.d", {"<4 x float>"})})
    expectText(complaintAbout(source), {"__spirv_ocl_exp is called with operands that it does not take"});
  expectText(complaintAbout(caller("i24", "__spirv_AtomicLoad", {"ptr", "i32", "i32"})), {"AtomicLoad"});
  expectText(complaintAbout(caller("<2 x float>", "__spirv_ocl_cross", {"<2 x float>", "<2 x float>"})), {"cross"});
  expectText(complaintAbout("declare float @__spirv_ocl_exp(float)\n@table = constant ptr @__spirv_ocl_exp"),
             {"address"});
}

TEST_F(Lowering, LeavesGroupOperationsAlone) {
  const std::string source = caller("i32", "__spirv_GroupIAdd.i32", {"i32", "i32", "i32"});
  EXPECT_EQ(complaintAbout(source), "");
  lowerLibraryCalls(*module, CpuLevel::Avx2);
  expectText(verifiedText(), {"call i32 @__spirv_GroupIAdd.i32"});
}

/// Calls every math function with `count` components of `real`.
std::string callsOfAllMath(const std::string &real, unsigned count) {
  const auto typeFor = [&](char letter) -> std::string {
    const std::string component = letter == 'F' ? real : "i32";
    return letter == 'p' ? "ptr" : count == 1 ? component : "<" + std::to_string(count) + " x " + component + ">";
  };
  std::string source;
  for (const std::span<const Builtin> table : {mathBuiltins(), approximateBuiltins()})
    for (const Builtin &builtin : table) {
      std::vector<std::string> types;
      for (const char letter : builtin.signature.substr(2)) types.push_back(typeFor(letter));
      source += caller(typeFor(builtin.signature.front()), "__spirv_" + std::string(builtin.name), types);
    }
  return source;
}

TEST_F(Lowering, AllMathComesInEveryTypeAndSizeAndNeedsOnlyWhatTheHostHas) {
  for (const CpuLevel cpu : levels)
    for (const char *real : {"half", "float", "double"})
      for (const unsigned count : {1, 2, 3, 4, 8, 16}) {
        lowerLibraryCalls(parse(callsOfAllMath(real, count)), cpu);
        lowerLaneFunctions(*module, cpu);
        ASSERT_FALSE(llvm::verifyModule(*module, &llvm::errs())) << count << " x " << real;
        for (const llvm::Function &function : *module) {
          const bool isResolved =
              !function.isDeclaration() || function.isIntrinsic() || findHostFunction(function.getName());
          EXPECT_TRUE(isResolved) << function.getName().str();
        }
      }
}

TEST_F(Lowering, LibraryCodeIsPlainEnoughToWiden) {
  for (const CpuLevel cpu : levels) {
    lowerLibraryCalls(parse(callsOfAllMath("float", 1)), cpu);
    expectText(verifiedText(), {"!alloca", "!target-features", "!fmuladd", "!contract", "!insertvalue", "! global "});
  }
}

TEST_F(Lowering, HotFunctionsHaveNoBranchesWithAvx512) {
  lowerLibraryCalls(parse(callsOfAllMath("float", 1)), CpuLevel::Avx512);
  for (const std::string name : {"exp", "log", "powr", "tanh", "erf", "erfc", "rsqrt"})
    EXPECT_EQ(module->getFunction("weft." + name + ".f32")->size(), 1U) << name;
  EXPECT_TRUE(module->getFunction("weft.lane.scaleByPowerOfTwo.f32")->hasFnAttribute(laneFunctionAttribute));
}

TEST_F(Lowering, LinksOnlyWhatIsCalled) {
  lowerLibraryCalls(parse(caller("float", "__spirv_ocl_exp", {"float"})), CpuLevel::Avx2);
  expectText(verifiedText(), {"define internal float @weft.exp.f32", "!weft.log"});
}

TEST_F(Lowering, WideLaneFunctionsAreCutIntoRegisters) {
  lowerLaneFunctions(parse(caller("<16 x double>", "weft.lane.sleef.sin.u10.f64.v16", {"<16 x double>"})),
                     CpuLevel::Avx2);
  EXPECT_EQ(module->getFunction("Sleef_finz_sind4_u10avx2")->getNumUses(), 4U);
  expectText(verifiedText(), {"!call <16 x double>"});
}

TEST_F(Lowering, OpaqueTypesGiveWayWhereverTheyAre) {
  lowerLibraryCalls(parse(R"(
    %Holder = type { i32, [2 x target("spirv.Event")] }
    @sampler = constant target("spirv.Sampler") poison
    define internal target("spirv.Event") @first(ptr byval(%Holder) %holder, i1 %isNull) {
      %place = getelementptr %Holder, ptr %holder, i64 0, i32 1, i64 0
      %event = load target("spirv.Event"), ptr %place
      %result = select i1 %isNull, target("spirv.Event") zeroinitializer, target("spirv.Event") %event
      ret target("spirv.Event") %result
    }
    define void @run(target("spirv.Sampler") %sampler, ptr %out) "weft-kernel" {
      %holder = alloca %Holder
      store %Holder zeroinitializer, ptr %holder
      store target("spirv.Sampler") %sampler, ptr %out
      call target("spirv.Event") @first(ptr byval(%Holder) %holder, i1 false)
      ret void
    })"),
                    CpuLevel::Avx2);
  expectText(verifiedText(), {"!target(", "@run(i64 %sampler, ptr %out) #0"});
}

TEST_F(Lowering, AtomicsAreOrderedAsTheirSemanticsSay) {
  lowerLibraryCalls(parse(R"(
    declare i32 @__spirv_AtomicIAdd(ptr, i32, i32, i32)
    declare i32 @__spirv_AtomicLoad(ptr, i32, i32)
    define void @run(ptr %p, i32 %unknown) {
      call i32 @__spirv_AtomicIAdd(ptr %p, i32 1, i32 512, i32 1)
      call i32 @__spirv_AtomicIAdd(ptr %p, i32 1, i32 8, i32 2)
      call i32 @__spirv_AtomicIAdd(ptr %p, i32 1, i32 %unknown, i32 3)
      call i32 @__spirv_AtomicLoad(ptr %p, i32 1, i32 8)
      ret void
    })"),
                    CpuLevel::Avx2);
  expectText(verifiedText(), {"i32 1 monotonic", "i32 2 acq_rel", "i32 3 seq_cst", "ptr %p acquire"});
}

} // namespace
} // namespace weft::builtins
