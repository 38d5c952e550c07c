#include "Modules.h"

#include "abi/Spirv.h"
#include "builtins/Library.h"
#include "builtins/group/GroupCalls.h"
#include "reader/Grammar.h"
#include "reader/Reader.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>

namespace weft::test {
namespace {

using namespace reader;

constexpr const char *refusedCapabilities[] = {"Pipes", "PipeStorage", "DeviceEnqueue", "NamedBarrier"};

/// The grammar allows the first two in kernels, but no OpenCL environment does. The others are for device-side enqueue.
constexpr Op refusedOpcodes[] = {Op::ImageFetch, Op::ImageTexelPointer, Op::GetKernelLocalSizeForSubgroupCount,
                                 Op::GetKernelMaxNumSubgroups};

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
  const auto isEnabledBy = [&](const abi::SpirvCapability &capability) {
    return needsAnyOf(instruction, capability.name);
  };
  return (llvm::any_of(abi::spirvCapabilities, isEnabledBy) || needsAnyOf(instruction, refusedCapabilities)) &&
         !llvm::StringRef(instruction.name).ends_with("AMD");
}

/// Raw words for the operands that the instruction must have. Each id is that of an integer.
std::string placeholders(const InstructionGrammar &instruction) {
  std::string text;
  for (const char operand : llvm::StringRef(instruction.operands))
    text += operand == 'i' || operand == 's' ? " %c1" : operand == 'l' ? " !32" : "";
  return text;
}

/// Whether the reader or the builtins refuse `name` in the module. What they implement they accept, or else they
/// find fault with the placeholders.
bool isRefused(const std::string &module, const std::string &name) {
  try {
    llvm::LLVMContext context;
    const ir::Translation translation = read(context, std::array{std::string_view(module)});
    builtins::checkCalls(*translation.module);
    builtins::checkGroupCalls(*translation.module);
    return false;
  } catch (const Error &error) {
    const llvm::StringRef message = error.what();
    EXPECT_TRUE(message.starts_with("word ")) << error.what();
    return error.kind() == Error::Kind::Unsupported && message.contains(name);
  }
}

bool isRefused(const InstructionGrammar &instruction) {
  const std::string operands = (instruction.hasType ? " %int" : "") + std::string(instruction.hasResult ? " %it" : "") +
                               placeholders(instruction);
  const size_t wordCount = 1 + std::ranges::count(operands, ' ');
  const std::string text = "OpNop !" + std::to_string(wordCount << 16 | instruction.number) + operands;
  const bool isType = llvm::StringRef(instruction.name).starts_with("OpType");
  return isRefused(isType ? moduleWith(text, "%x = OpLoad %it %out") : moduleWith("", text), instruction.name);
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

TEST(Grammar, TheReportedCapabilitiesHaveTheirNumbers) {
  for (const auto &[name, value] : abi::spirvCapabilities) EXPECT_EQ(nameOf(Capability(value)), name);
}

TEST(Grammar, EveryOpenClInstructionIsImplemented) {
  ASSERT_GT(openclInstructions().size(), 150U);
  for (const InstructionGrammar &instruction : openclInstructions()) {
    const std::string name = instruction.name;
    const std::string module = moduleWith("%std = OpExtInstImport \"OpenCL.std\"",
                                          "%x = OpExtInst %int %std " + name + placeholders(instruction));
    EXPECT_TRUE(llvm::StringRef(translate(module)).contains("call i32 @__spirv_ocl_" + name + ".i32(")) << name;
    EXPECT_FALSE(isRefused(module, name)) << name;
  }
}

} // namespace
} // namespace weft::test
