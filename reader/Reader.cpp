#include "reader/Reader.h"

#include "ir/KernelIr.h"
#include "reader/Linker.h"

#include <llvm/IR/Module.h>

#include <set>

namespace weft::reader {
namespace {

std::vector<abi::SpecializationConstant> listSpecializationConstants(Linker &linker) {
  std::map<uint32_t, abi::SpecializationConstant> byId; // One id may decorate several constants.
  for (Unit &unit : linker.units) {
    for (const Op op : {Op::SpecConstant, Op::SpecConstantTrue, Op::SpecConstantFalse}) {
      for (const Instruction *constant : unit.spirv.all(op)) {
        std::optional<Operands> decoration = unit.spirv.decoration(*constant, Decoration::SpecId);
        if (!decoration) continue;
        abi::SpecializationConstant entry{decoration->literal(), std::string(unit.spirv.name(*constant)),
                                          ir::hostType(unit.types.get(constant->type()).ir),
                                          op == Op::SpecConstantTrue};
        if (op == Op::SpecConstant) {
          Operands words = constant->operands();
          entry.defaultBits = words.literal();
          if (!words.empty()) entry.defaultBits |= uint64_t(words.literal()) << 32;
          entry.defaultBits &= llvm::maskTrailingOnes<uint64_t>(std::min(entry.type.bits, 64U));
        }
        byId.try_emplace(entry.id, entry);
      }
    }
  }
  const auto entries = llvm::make_second_range(byId);
  return {entries.begin(), entries.end()};
}

/// What the instructions with that opcode declare in all units, without repeats.
std::vector<std::string> listDeclared(const Linker &linker, Op op, std::string (*spell)(Operands)) {
  std::vector<std::string> names;
  std::set<std::string> seen;
  for (const Unit &unit : linker.units)
    for (const Instruction *instruction : unit.spirv.all(op))
      if (std::string name = spell(instruction->operands()); seen.insert(name).second) names.push_back(std::move(name));
  return names;
}

} // namespace

std::unique_ptr<ir::FrontEnd> open(ir::Translation &translation, std::span<const std::string_view> modules,
                                   std::span<const SpecializationValues> values) {
  auto linker = std::make_unique<Linker>(*translation.module, modules, values);
  abi::ModuleInfo &info = translation.info;
  info.capabilities =
      listDeclared(*linker, Op::Capability, [](Operands operands) { return nameOf(operands.enumerant<Capability>()); });
  info.extensions =
      listDeclared(*linker, Op::Extension, [](Operands operands) { return std::string(operands.string()); });
  info.specializationConstants = listSpecializationConstants(*linker);
  return linker;
}

ir::Translation read(llvm::LLVMContext &context, std::span<const std::string_view> modules,
                     std::span<const SpecializationValues> values) {
  ir::Translation translation{ir::createModule(context)};
  ir::link(translation, *open(translation, modules, values));
  return translation;
}

std::vector<abi::SpecializationConstant> readSpecializationConstants(llvm::LLVMContext &context,
                                                                     std::string_view module) {
  const std::unique_ptr<llvm::Module> output = ir::createModule(context);
  Linker linker(*output, {&module, 1}, {});
  return listSpecializationConstants(linker);
}

} // namespace weft::reader
