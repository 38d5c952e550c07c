#include "frontend/Kernels.h"

#include "weft/Error.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/Metadata.h>

using namespace llvm;

namespace weft::frontend {
namespace {

using Kind = abi::Parameter::Kind;
using TypeKind = abi::ValueType::Kind;

/// By SPIR's number for the address space.
constexpr Kind pointerKinds[] = {Kind::Value, Kind::Global, Kind::Constant, Kind::Local, Kind::Global};

struct Scalar {
  StringLiteral name;
  TypeKind kind;
  unsigned bits;
};

constexpr Scalar scalars[] = {
    {"char", TypeKind::Integer, 8},  {"short", TypeKind::Integer, 16}, {"int", TypeKind::Integer, 32},
    {"long", TypeKind::Integer, 64}, {"half", TypeKind::Float, 16},    {"float", TypeKind::Float, 32},
    {"double", TypeKind::Float, 64}, {"bool", TypeKind::Bool, 8},
};

uint64_t numberAt(const MDNode *list, unsigned index) {
  return mdconst::extract<ConstantInt>(list->getOperand(index))->getZExtValue();
}

StringRef textAt(const Function &kernel, StringRef list, unsigned index) {
  return cast<MDString>(kernel.getMetadata(list)->getOperand(index))->getString();
}

/// From clang's spelling without typedefs, such as `uint __attribute__((ext_vector_type(4)))*`.
abi::ValueType pointeeType(StringRef spelling) {
  if (spelling.count('*') != 1) return {};
  auto [name, length] = spelling.rtrim('*').split(" __attribute__((ext_vector_type(");
  if (name.consume_front("_Atomic(")) name.consume_back(")");
  if (!name.consume_front("unsigned ")) name.consume_front("u");
  unsigned components = 1;
  length.consumeInteger(10, components);
  const Scalar *scalar = find_if(scalars, [wanted = name](const Scalar &each) { return each.name == wanted; });
  return scalar == std::end(scalars) ? abi::ValueType() : abi::ValueType{scalar->kind, scalar->bits, components};
}

abi::Parameter describeParameter(const Function &original, const Argument &argument) {
  const unsigned index = argument.getArgNo();
  abi::Parameter parameter{.name = textAt(original, "kernel_arg_name", index).str()};
  if (!argument.getType()->isPointerTy() || argument.hasByValAttr()) return parameter;
  parameter.kind = pointerKinds[numberAt(original.getMetadata("kernel_arg_addr_space"), index)];
  parameter.type = pointeeType(textAt(original, "kernel_arg_base_type", index));
  // A cast may take `const` away, so only the address space is a promise.
  parameter.readOnly = parameter.kind == Kind::Constant;
  return parameter;
}

/// The metadata is a value of the type, and whether that is signed.
std::string spellTypeHint(const MDNode *hint) {
  const abi::ValueType type = ir::hostType(cast<ValueAsMetadata>(hint->getOperand(0))->getType());
  std::string name = type.kind == TypeKind::Integer && numberAt(hint, 1) == 0 ? "u" : "";
  for (const Scalar &scalar : scalars)
    if (scalar.kind == type.kind && scalar.bits == type.bits) name += scalar.name;
  return type.components == 1 ? name : name + std::to_string(type.components);
}

std::string spellAttributes(const Function &original) {
  std::vector<std::string> attributes;
  for (const char *name : {"reqd_work_group_size", "work_group_size_hint", "intel_reqd_sub_group_size"}) {
    const MDNode *list = original.getMetadata(name);
    if (!list) continue;
    std::vector<std::string> numbers(list->getNumOperands());
    for (auto [index, number] : enumerate(numbers)) number = std::to_string(numberAt(list, index));
    attributes.push_back(name + ("(" + join(numbers, ",") + ")"));
  }
  if (const MDNode *hint = original.getMetadata("vec_type_hint"))
    attributes.push_back("vec_type_hint(" + spellTypeHint(hint) + ")");
  return join(attributes, " ");
}

} // namespace

abi::KernelInfo describeKernel(const Function &original, const Function &function) {
  abi::KernelInfo info{.name = original.getName().str()};
  const auto refuseIf = [&](const ir::Objection &objection) {
    if (objection) throw Error(Error::Kind::Unsupported, "kernel '" + info.name + "': " + *objection);
  };
  refuseIf(ir::checkKernelName(info.name));
  for (const Argument &argument : function.args())
    refuseIf(ir::addParameter(info, describeParameter(original, argument), argument));
  if (const MDNode *size = original.getMetadata("reqd_work_group_size"))
    info.requiredLocalSize = {numberAt(size, 0), numberAt(size, 1), numberAt(size, 2)};
  if (const MDNode *size = original.getMetadata("intel_reqd_sub_group_size")) {
    info.requiredSubGroupSize = numberAt(size, 0);
    refuseIf(ir::checkSubGroupSize(info.requiredSubGroupSize));
  }
  return info;
}

abi::KernelDeclaration declarationOf(const Function &original) {
  abi::KernelDeclaration declaration{.attributes = spellAttributes(original),
                                     .requiresUniformGroups =
                                         original.getFnAttribute("uniform-work-group-size").getValueAsBool()};
  for (unsigned index = 0; index < original.arg_size(); ++index) {
    const auto text = [&](StringRef list) { return textAt(original, list, index).str(); };
    declaration.parameters.push_back(
        {text("kernel_arg_type"), text("kernel_arg_type_qual"), text("kernel_arg_access_qual")});
  }
  return declaration;
}

} // namespace weft::frontend
