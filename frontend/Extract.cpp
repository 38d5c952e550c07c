#include "frontend/Extract.h"

#include "ir/Intrinsics.h"
#include "ir/KernelIr.h"
#include "ir/Limits.h"
#include "ir/Mangling.h"
#include "ir/Types.h"
#include "weft/Error.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace weft::frontend {
namespace {

const RemapFlags flags = RF_IgnoreMissingLocals | RF_NoModuleLevelChanges;

} // namespace

Extractor::Extractor(const Module &program, Module &output) : output(output) {
  for (DICompileUnit *unit : program.debug_compile_units())
    output.getOrInsertNamedMetadata("llvm.dbg.cu")->addOperand(unit);
  if (!program.debug_compile_units().empty())
    output.setModuleFlag(Module::Warning, "Debug Info Version", DEBUG_METADATA_VERSION);
}

Constant *Extractor::map(Constant &value) { return MapValue(&value, mapped, flags, this, this); }

bool Extractor::definePending() {
  const bool hasWork = !pending.empty();
  for (; !pending.empty() && objection.empty(); pending.pop_front()) {
    const auto [original, copy] = pending.front();
    if (auto *variable = dyn_cast<GlobalVariable>(original))
      cast<GlobalVariable>(copy)->setInitializer(map(*variable->getInitializer()));
    else
      moveBody(*cast<Function>(original), *cast<Function>(copy));
  }
  if (!objection.empty()) throw Error(Error::Kind::Unsupported, objection);
  return hasWork;
}

Type *Extractor::remapType(Type *type) {
  if (Type *known = types.lookup(type)) return known;
  Type *result = type->isPointerTy() ? PointerType::getUnqual(output.getContext())
                                     : ir::mapParts(type, [&](Type *part) { return remapType(part); });
  return types[type] = result;
}

Value *Extractor::materialize(Value *value) {
  if (auto *function = dyn_cast<Function>(value)) return declare(*function);
  if (auto *variable = dyn_cast<GlobalVariable>(value)) return declare(*variable);
  if (auto *alias = dyn_cast<GlobalAlias>(value)) return map(*alias->getAliasee());
  if (auto *expression = dyn_cast<ConstantExpr>(value);
      expression && expression->getOpcode() == Instruction::AddrSpaceCast)
    return map(*expression->getOperand(0));
  if (isa<InlineAsm>(value)) return object(*value, "inline assembly is not supported");
  if (isa<BlockAddress>(value)) return object(*value, "the address of a label is not supported");
  return nullptr;
}

/// Nothing may be thrown through the mapper.
Constant *Extractor::object(const Value &value, const Twine &reason) {
  if (objection.empty()) objection = reason.str();
  return PoisonValue::get(remapType(value.getType()));
}

Constant *Extractor::declare(Function &original) {
  auto *type = cast<FunctionType>(remapType(original.getFunctionType()));
  if (original.isIntrinsic()) {
    const Intrinsic::ID intrinsic = original.getIntrinsicID();
    SmallVector<Type *> overloads;
    if ((!ir::isPortable(intrinsic) && !ir::isHint(intrinsic)) ||
        !Intrinsic::getIntrinsicSignature(intrinsic, type, overloads))
      return object(original, "the intrinsic '" + original.getName() + "' is not supported");
    return Intrinsic::getOrInsertDeclaration(&output, intrinsic, overloads);
  }
  if (original.isDeclaration()) {
    imports.push_back({&original, Function::Create(type, GlobalValue::ExternalLinkage, "", output)});
    return imports.back().placeholder;
  }

  Function *function = ir::createFunction(output, type, "function." + sourceName(original).str());
  for (const Argument &argument : original.args()) {
    if (!argument.hasByValAttr()) continue;
    AttrBuilder byValue(output.getContext());
    byValue.addByValAttr(remapType(argument.getParamByValType())).addAlignmentAttr(argument.getParamAlign());
    function->addParamAttrs(argument.getArgNo(), byValue);
  }
  pending.emplace_back(&original, function);
  return function;
}

Constant *Extractor::declare(GlobalVariable &original) {
  const StringRef name = original.getName();
  Type *type = remapType(original.getValueType());
  if (original.isDeclaration()) {
    imports.push_back({&original, new GlobalVariable(output, type, false, GlobalValue::ExternalLinkage, nullptr)});
    return imports.back().placeholder;
  }
  if (output.getDataLayout().getTypeAllocSize(type) > ir::limits::variableBytes)
    return object(original, "the variable '" + name + "' has more than " + Twine(ir::limits::variableBytes) + " bytes");

  const bool isLocal = original.getAddressSpace() == ir::workgroupAddressSpace; // SPIR has the same number.
  auto *variable = new GlobalVariable(output, type, original.isConstant() && !isLocal, GlobalValue::InternalLinkage,
                                      UndefValue::get(type), "variable." + name, nullptr, GlobalValue::NotThreadLocal,
                                      isLocal ? ir::workgroupAddressSpace : 0);
  variable->setAlignment(original.getAlign());
  if (!isLocal) pending.emplace_back(&original, variable);
  return ConstantExpr::getPointerBitCastOrAddrSpaceCast(variable, PointerType::getUnqual(output.getContext()));
}

void Extractor::moveBody(Function &original, Function &function) {
  function.stealArgumentListFrom(original);
  function.splice(function.end(), &original);
  function.setSubprogram(original.getSubprogram());
  RemapFunction(function, mapped, flags, this, this);
  functions.push_back(&function);
}

StringRef sourceName(const GlobalValue &value) {
  StringRef name = ir::demangle(value.getName()).name;
  name.consume_front(kernelBodyPrefix);
  return name;
}

} // namespace weft::frontend
