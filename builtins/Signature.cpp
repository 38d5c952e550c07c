#include "builtins/Signature.h"

#include "weft/Error.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Instructions.h>

#include <array>

using namespace llvm;

namespace weft::builtins {
namespace {

constexpr size_t firstOperand = 2;

bool isFloating(const Type *type) { return type->isHalfTy() || type->isFloatTy() || type->isDoubleTy(); }
bool isInteger(const Type *type) { return type->isIntegerTy() && type->getIntegerBitWidth() <= 64; }

bool isOpaque(const Type *type, StringRef name) {
  const auto *opaque = dyn_cast<TargetExtType>(type);
  return opaque && opaque->getName() == name;
}

bool isInClass(char letter, const Type *type) {
  const Type *component = type->getScalarType();
  switch (letter) {
  case 'F':
  case 'G': return isFloating(component);
  case 'I':
  case 'J':
  case 'n': return isInteger(component);
  case 'N': return component->isIntegerTy(32);
  case 'B': return component->isIntegerTy(1);
  case 'A':
  case 'a': return isFloating(component) || isInteger(component);
  case 'T': return isFloating(component) || isInteger(component) || component->isPointerTy();
  case 'v': return type->isVoidTy();
  case 'b': return type->isIntegerTy(1);
  case 'i': return isInteger(type);
  case 'f': return isFloating(type);
  case 'k': return type->isIntegerTy(32);
  case 'p': return type->isPointerTy();
  case 'q': return component->isIntegerTy(32) && componentCount(type) == 4;
  case 'e': return isOpaque(type, "spirv.Event");
  case 'm': return isOpaque(type, "spirv.Image");
  case 's': return isOpaque(type, "spirv.Sampler");
  case 'x': return isOpaque(type, "spirv.SampledImage");
  default: return false;
  }
}

bool isCapitalOperand(std::string_view signature, unsigned index) {
  return firstOperand + index < signature.size() && isUpper(signature[firstOperand + index]);
}

/// The number of components that the capitals share.
unsigned sharedCount(std::string_view signature, const FunctionType &type) {
  if (isUpper(signature.front())) return componentCount(type.getReturnType());
  unsigned count = 1;
  for (auto [index, operand] : enumerate(type.params()))
    if (isCapitalOperand(signature, index)) count = std::max(count, componentCount(operand));
  return count;
}

} // namespace

bool matchesSignature(std::string_view signature, const FunctionType &type) {
  const bool takesMore = signature.back() == '*';
  const std::string_view operands = signature.substr(firstOperand, signature.size() - firstOperand - takesMore);
  if (takesMore ? type.getNumParams() < operands.size() : type.getNumParams() != operands.size()) return false;

  const unsigned count = sharedCount(signature, type);
  std::array<const Type *, 26> componentOfCapital{};
  const auto matches = [&](char letter, const Type *actual) {
    if (!isInClass(letter, actual)) return false;
    if (!isUpper(letter)) return true;
    const Type *&component = componentOfCapital[letter - 'A'];
    if (!component) component = actual->getScalarType();
    return component == actual->getScalarType() && (!actual->isVectorTy() || componentCount(actual) == count);
  };
  return matches(signature.front(), type.getReturnType()) && all_of(enumerate(operands), [&](const auto &operand) {
           return matches(operand.value(), type.getParamType(operand.index()));
         });
}

void checkUses(const Function &function, std::string_view signature, bool (*accepts)(const CallInst &)) {
  const std::string name = function.getName().split('.').first.str();
  const StringRef origin = function.getFnAttribute("weft-origin").getValueAsString();
  const std::string where = origin.empty() ? "" : origin.str() + ": ";
  if (signature.empty()) throw Error(Error::Kind::Unsupported, where + "the builtin " + name + " is not supported");
  for (const Use &use : function.uses()) {
    const auto *call = dyn_cast<CallInst>(use.getUser());
    if (!call || !call->isCallee(&use))
      throw Error(Error::Kind::Unsupported, "the address of the builtin " + name + " is taken");
    if (matchesSignature(signature, *call->getFunctionType()) && (!accepts || accepts(*call))) continue;
    std::string message = where + name + " is called with operands that it does not take: ";
    raw_string_ostream(message) << *call->getFunctionType();
    throw Error(Error::Kind::InvalidModule, message);
  }
}

Type *broadcastType(std::string_view signature, const FunctionType &type, unsigned index) {
  Type *operand = type.getParamType(index);
  const unsigned count = sharedCount(signature, type);
  if (count == 1 || !isCapitalOperand(signature, index)) return operand;
  return FixedVectorType::get(operand->getScalarType(), count);
}

} // namespace weft::builtins
