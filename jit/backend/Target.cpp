#include "jit/backend/Target.h"

#include "support/Settings.h"
#include "weft/Error.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/CodeGen/Passes.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Pass.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/TargetParser/X86TargetParser.h>

using namespace llvm;

namespace weft::jit {
namespace {

constexpr const char *triple = "x86_64-unknown-linux-gnu";
constexpr const char *baseline = "x86-64";

/// The features that kernels can make use of, by the level that they come with. All of `needed` are required for it.
struct Level {
  StringRef needed;
  StringRef welcome;
};
constexpr std::array<Level, 3> levels = {{
    {"sse4.2 popcnt", "cx16"},
    {"avx2 fma f16c bmi bmi2 lzcnt", "movbe prfchw"},
    {"avx512f avx512vl avx512bw avx512dq avx512cd",
     "avx512vbmi avx512vbmi2 avx512vnni avx512vpopcntdq avx512bitalg gfni"},
}};

Target fromFeatures(const std::string &name, function_ref<bool(StringRef)> has) {
  Target target{.name = name};
  for (const auto [index, level] : enumerate(levels)) {
    if (!all_of(split(level.needed, ' '), has)) break;
    target.level = static_cast<abi::CpuLevel>(index);
    for (const StringRef list : {level.needed, level.welcome})
      for (const StringRef feature : split(list, ' '))
        if (has(feature)) target.features += ("+" + feature + ",").str();
  }
  if (target.features.empty()) throw Error(Error::Kind::Unsupported, "the CPU '" + name + "' lacks SSE4.2");
  // Without this, a masked gather becomes a branch for each lane.
  if (target.level != abi::CpuLevel::Sse42) target.features += "+fast-gather,";
  target.features += "-prefer-256-bit";
  return target;
}

Target findHost() {
  const StringMap<bool> present = sys::getHostCPUFeatures();
  if (settings().cpu.empty())
    return fromFeatures(sys::getHostCPUName().str(), [&](StringRef feature) { return present.lookup(feature); });

  Target target = Target::named(settings().cpu);
  for (StringRef feature : split(target.features, ','))
    if (feature.consume_front("+") && present.contains(feature) && !present.lookup(feature))
      throw Error(Error::Kind::InvalidArgument,
                  "WEFT_CPU is '" + target.name + "', but this CPU lacks " + feature.str());
  return target;
}

const llvm::Target &x86() {
  static const llvm::Target *const target = [] {
    LLVMInitializeX86TargetInfo();
    LLVMInitializeX86Target();
    LLVMInitializeX86TargetMC();
    LLVMInitializeX86AsmPrinter();
    std::string error;
    return TargetRegistry::lookupTarget(Triple(triple), error);
  }();
  return *target;
}

/// With 16 vector registers, LLVM's scheduler saves a few spills by running one long chain of arithmetic after the
/// other, and the core can't look far enough ahead to overlap them. The vectorizer has them side by side, so its order
/// is kept.
class CodePasses : public legacy::PassManager {
public:
  explicit CodePasses(bool keepsOrder) : keepsOrder(keepsOrder) {}

  void add(Pass *pass) override {
    if (keepsOrder && pass->getPassID() == &MachineSchedulerID)
      delete pass;
    else
      PassManager::add(pass);
  }

private:
  bool keepsOrder;
};

} // namespace

const Target &Target::host() {
  static const Target target = findHost();
  return target;
}

Target Target::named(const std::string &name) {
  if (X86::parseArchX86(name, true) == X86::CK_None)
    throw Error(Error::Kind::InvalidArgument,
                "unknown CPU '" + name + "'; try nehalem, znver3, znver4 or sapphirerapids");
  SmallVector<StringRef> features;
  X86::getFeaturesForCPU(name, features);
  return fromFeatures(name, [&](StringRef feature) { return is_contained(features, feature); });
}

std::unique_ptr<TargetMachine> Target::createMachine(bool hot) const {
  TargetOptions options;
  options.AllowFPOpFusion = FPOpFusion::Strict;
  return std::unique_ptr<TargetMachine>(
      x86().createTargetMachine(Triple(triple), baseline, features, options, Reloc::PIC_, CodeModel::Small,
                                hot ? CodeGenOptLevel::Default : CodeGenOptLevel::Less));
}

void Target::setAttributes(Function &function) const {
  function.addFnAttr("target-cpu", baseline);
  function.addFnAttr("tune-cpu", name);
  function.addFnAttr("target-features", features);
  function.addFnAttr("prefer-vector-width", std::to_string(abi::vectorBits(level)));
  // LLVM's estimate of a quotient is 3 ULP off at worst, and even relaxed math allows only 2.5.
  function.addFnAttr("reciprocal-estimates", "!divf,!vec-divf");
  function.addFnAttr("probe-stack", "inline-asm");
  function.setDoesNotThrow();
}

std::string generateCode(Module &module, TargetMachine &machine, bool asText) {
  SmallString<0> code;
  raw_svector_ostream stream(code);
  {
    CodePasses passes(!machine.getTargetFeatureString().contains("+avx512f"));
    machine.addPassesToEmitFile(passes, stream, nullptr,
                                asText ? CodeGenFileType::AssemblyFile : CodeGenFileType::ObjectFile);
    passes.run(module);
  }
  return std::string(code);
}

} // namespace weft::jit
