#include "ir/functions/Functions.h"

#include "ir/functions/Call.h"

using namespace llvm;

namespace weft::ir {
namespace {

/// The atomic functions have several spellings, and the table has one.
std::string nameInTable(StringRef name) {
  if (name.consume_front("atom_")) return "atomic_" + name.str();
  if (name.starts_with("atomic_")) name.consume_back("_explicit");
  return name.str();
}

/// The first rule that fits.
const Rule *findRule(StringRef symbol) {
  // All of OpenCL C's functions are overloaded, but for these.
  if (!symbol.starts_with("_Z") && !symbol.starts_with("__") && symbol != "printf") return nullptr;
  const std::string spelling = nameInTable(demangle(symbol).name);
  const StringRef name = spelling;
  for (const std::span<const Rule> rules :
       {numericRules(), conversionRules(), groupRules(), atomicRules(), imageRules()})
    for (const Rule &rule : rules)
      if (StringRef pattern = rule.name; pattern.consume_back("*") ? name.starts_with(pattern) : name == pattern)
        return &rule;
  return nullptr;
}

} // namespace

bool isOpenClFunction(StringRef symbol) { return findRule(symbol) != nullptr; }

void translateOpenClCall(CallInst &instruction, StringRef symbol) {
  const Demangled callee = demangle(symbol);
  Call call(instruction, callee, *findRule(symbol));
  Value *result = call.rule.translate(call);
  call.require(result->getType() == call.type);
  instruction.replaceAllUsesWith(result);
  instruction.eraseFromParent();
}

} // namespace weft::ir
