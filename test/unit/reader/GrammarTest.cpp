#include "Modules.h"

#include "reader/Grammar.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace weft::test {
namespace {

using namespace reader;

/// Those of the core specification that kernels can have, and those of the extensions in docs/spirv.md.
constexpr const char *kernelCapabilities[] = {
    "Kernel",
    "Addresses",
    "Groups",
    "LiteralSampler",
    "Pipes",
    "PipeStorage",
    "DeviceEnqueue",
    "SubgroupDispatch",
    "NamedBarrier",
    "GroupNonUniform",
    "GroupNonUniformVote",
    "GroupNonUniformBallot",
    "GroupNonUniformShuffle",
    "GroupNonUniformShuffleRelative",
    "GroupNonUniformArithmetic",
    "GroupNonUniformRotateKHR",
    "GroupUniformArithmeticKHR",
    "DotProduct",
    "BitInstructions",
    "ExpectAssumeKHR",
    "UntypedPointersKHR",
    "AtomicFloat32AddEXT",
    "AtomicFloat32MinMaxEXT",
    "SubgroupShuffleINTEL",
    "SubgroupBufferBlockIOINTEL",
    "SubgroupImageBlockIOINTEL",
    "FunctionPointersINTEL",
    "VariableLengthArrayINTEL",
    "UntypedVariableLengthArrayINTEL",
    "MemoryAccessAliasingINTEL",
    "BFloat16ConversionINTEL",
    "LongConstantCompositeINTEL",
    "LongCompositesINTEL",
    "UnstructuredLoopControlsINTEL",
    "USMStorageClassesINTEL",
};

constexpr const char *refusedCapabilities[] = {"Pipes", "PipeStorage", "DeviceEnqueue", "SubgroupDispatch",
                                               "NamedBarrier"};

/// The grammar allows these in kernels, but no OpenCL environment does.
constexpr Op refusedOpcodes[] = {Op::ImageFetch, Op::ImageTexelPointer};

/// These make up a module's outline or describe it. They have no rules, since they compute nothing.
constexpr Op outline[] = {
    Op::Capability,
    Op::Extension,
    Op::ExtInstImport,
    Op::MemoryModel,
    Op::EntryPoint,
    Op::ExecutionMode,
    Op::ExecutionModeId,
    Op::Source,
    Op::SourceContinued,
    Op::SourceExtension,
    Op::String,
    Op::Name,
    Op::MemberName,
    Op::ModuleProcessed,
    Op::Line,
    Op::NoLine,
    Op::Decorate,
    Op::DecorateId,
    Op::DecorateString,
    Op::MemberDecorate,
    Op::MemberDecorateString,
    Op::DecorationGroup,
    Op::GroupDecorate,
    Op::GroupMemberDecorate,
    Op::TypeForwardPointer,
    Op::Function,
    Op::FunctionParameter,
    Op::FunctionEnd,
    Op::Label,
    Op::TypeStructContinuedINTEL,
    Op::ConstantCompositeContinuedINTEL,
    Op::SpecConstantCompositeContinuedINTEL,
    Op::CompositeConstructContinuedINTEL,
};

bool needsAnyOf(const InstructionGrammar &instruction, llvm::ArrayRef<const char *> capabilities) {
  return llvm::any_of(llvm::split(instruction.capabilities, ' '),
                      [&](llvm::StringRef name) { return llvm::is_contained(capabilities, name); });
}

bool isForKernels(const InstructionGrammar &instruction) {
  constexpr uint32_t firstExtensionOpcode = 4096;
  if (instruction.isAddition) return true;
  if (!*instruction.capabilities) return instruction.number < firstExtensionOpcode;
  return needsAnyOf(instruction, kernelCapabilities) && !llvm::StringRef(instruction.name).ends_with("AMD");
}

/// Whether a kernel that uses the bare instruction is refused. One that is implemented asks for its operands instead.
bool isRefused(const InstructionGrammar &instruction) {
  const std::string head =
      "OpNop !" + std::to_string((1U + instruction.hasType + instruction.hasResult) << 16 | instruction.number);
  const std::string text = head + (instruction.hasType ? " %int" : "") + (instruction.hasResult ? " %it" : "");
  const bool isType = llvm::StringRef(instruction.name).starts_with("OpType");
  const std::optional<Error> error = errorOf(isType ? moduleWith(text, "%x = OpLoad %it %out") : moduleWith("", text));
  return error && error->kind() == Error::Kind::Unsupported &&
         llvm::StringRef(error->what()).contains(instruction.name);
}

TEST(Grammar, EveryKernelInstructionIsImplementedOrRefusedOnPurpose) {
  unsigned implemented = 0;
  for (const InstructionGrammar &instruction : coreInstructions()) {
    const auto op = static_cast<Op>(instruction.number);
    if (!isForKernels(instruction) || llvm::is_contained(outline, op)) continue;
    const bool shouldBeRefused = needsAnyOf(instruction, refusedCapabilities) || llvm::is_contained(refusedOpcodes, op);
    EXPECT_EQ(isRefused(instruction), shouldBeRefused) << instruction.name;
    implemented += !shouldBeRefused;
  }
  EXPECT_GT(implemented, 250U);
}

TEST(Grammar, EveryOpenClInstructionBecomesACall) {
  ASSERT_GT(openclInstructions().size(), 150U);
  for (const InstructionGrammar &instruction : openclInstructions()) {
    std::string text = "%x = OpExtInst %int %std " + std::string(instruction.name);
    for (const char operand : llvm::StringRef(instruction.operands).rtrim('*')) text += operand == 'i' ? " %c1" : " !2";
    const std::string ir = translate(moduleWith("%std = OpExtInstImport \"OpenCL.std\"", text));
    EXPECT_TRUE(llvm::StringRef(ir).contains("call i32 @__spirv_ocl_" + std::string(instruction.name) + ".i32(")) << ir;
  }
}

} // namespace
} // namespace weft::test
