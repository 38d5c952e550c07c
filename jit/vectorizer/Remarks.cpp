#include "jit/vectorizer/Remarks.h"

#include "jit/analysis/RarePaths.h"
#include "jit/vectorizer/LaneByLane.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/Support/FormatVariadic.h>

using namespace llvm;

namespace weft::jit {
namespace {

unsigned lineOf(const DebugLoc &location) { return location ? location.getLine() : 0; }

std::string nameOf(const Instruction &instruction) {
  const auto *call = dyn_cast<CallInst>(&instruction);
  if (call && !call->getCalledFunction()) return "a call through a pointer";
  return formatv("'{0}'", call ? call->getCalledFunction()->getName() : instruction.getOpcodeName());
}

/// The first instruction on the way to an address whose value has no stride, although its operands have.
const Instruction &findIrregularity(const Instruction &value, const Shapes &shapes) {
  const Instruction *cause = &value;
  SmallPtrSet<const Value *, 8> seen{cause};
  while (!cause->mayReadFromMemory()) {
    const auto next = find_if(cause->operand_values(), [&](const Value *operand) {
      return isa<Instruction>(operand) && !shapes[operand].hasScalarForm() && seen.insert(operand).second;
    });
    if (next == cause->value_op_end()) break;
    cause = cast<Instruction>(*next);
  }
  return *cause;
}

std::string nameOfCause(const Instruction &cause) {
  if (cause.mayReadFromMemory()) return "a value from memory";
  switch (cause.getOpcode()) {
  case Instruction::Mul:
  case Instruction::Shl: return "a product with a factor that is not known when compiling";
  case Instruction::PHI:
  case Instruction::Select: return "a choice that work-items make differently";
  case Instruction::SDiv:
  case Instruction::UDiv:
  case Instruction::AShr:
  case Instruction::LShr: return "a quotient";
  case Instruction::SRem:
  case Instruction::URem: return "a remainder";
  case Instruction::And:
  case Instruction::Or:
  case Instruction::Xor: return "an operation on bits";
  default: break;
  }
  if (cause.getType()->isFloatingPointTy()) return "a float";
  return "the result of " + nameOf(cause);
}

std::string explainScattering(const Value *address, const Shapes &shapes) {
  if (const std::optional<int64_t> stride = shapes[address].stride[X])
    return formatv("neighbouring work-items are {0} bytes apart", *stride);
  std::string text = "the address has no fixed stride between work-items";
  if (!isa<Instruction>(address)) return text;
  const Instruction &cause = findIrregularity(*cast<Instruction>(address), shapes);
  text += ", as it depends on " + nameOfCause(cause);
  if (const unsigned line = lineOf(cause.getDebugLoc())) text += formatv(" (line {0})", line);
  return text;
}

std::string explainLaneByLane(const Instruction &instruction) {
  if (instruction.isAtomic()) return "an atomic operation has no vector form";
  if (instruction.isVolatile()) return "a volatile access has no vector form";
  return nameOf(instruction) + " has no vector form";
}

std::string describe(const Instruction &instruction, const TileCode &code) {
  if (isa<PHINode>(instruction) || instruction.isTerminator()) return {};
  const TileCode::Method method = code.methodFor(instruction);
  if (method == TileCode::Method::LaneByLane && !isContiguousUpdate(instruction, code.shapes) &&
      !isCombinedUpdate(instruction, code.shapes))
    return (isRarelyEntered(*instruction.getParent()) ? "lane by lane, for rare values only: " : "lane by lane: ") +
           explainLaneByLane(instruction);
  if (method != TileCode::Method::Access) return {};

  const Access &access = code.accesses.at(&instruction);
  const bool isLoad = isa<LoadInst>(instruction);
  const auto because = [&](const char *what) {
    return what + explainScattering(getLoadStorePointerOperand(&instruction), code.shapes);
  };
  if (code.records.contains(&instruction)) return {};
  if (access.kind == Access::Kind::Blocks || access.kind == Access::Kind::Columns)
    return because(isLoad ? "transposed load: " : "transposed store: ");
  if (access.kind != Access::Kind::Scattered) return {};
  return because(isLoad ? "gather: " : "scatter: ") +
         (access.shortcut == Shortcut::None ? "" : "; a test avoids it where the addresses lie close together");
}

std::string describe(const Loop &loop, const Shapes &shapes) {
  return shapes.hasDivergentExit(loop) ? "loop: within each tile, until its last work-item has left"
                                       : "loop: within each tile, in step";
}

} // namespace

std::vector<Remark> describePlan(const Plan &plan, unsigned region) {
  std::vector<Remark> remarks;
  const auto add = [&](const DebugLoc &location, const std::string &text) {
    const auto repeats = [&](const Remark &earlier) {
      return earlier.line == lineOf(location) && earlier.text == text;
    };
    if (!text.empty() && none_of(remarks, repeats)) remarks.push_back({region, lineOf(location), text});
  };

  const TileCode *code = plan.main ? plan.main.get() : plan.edge.get();
  if (code)
    add({}, formatv("tile of {0} x {1} work-items, in vectors of {2}", code->tile.width(), code->tile.rows,
                    code->tile.lanes));
  else
    add(plan.obstacle ? plan.obstacle->getDebugLoc() : DebugLoc(), "one work-item at a time: " + plan.declined);
  if (plan.hasRival)
    add({}, std::string("close call: it is timed against ") + (code ? "one work-item at a time" : "tiles"));
  if (plan.border) add({}, "tiles on a border keep that size, under masks");
  add({}, "loop order: along a row of the work-group, then over its rows, then over its planes");
  const auto heading = static_cast<std::ptrdiff_t>(remarks.size());

  if (code)
    for (const Loop *loop : code->region.loops.getLoopsInPreorder())
      add(loop->getStartLoc(), describe(*loop, code->shapes));
  if (const TileCode *priced = code ? code : plan.slower.get())
    for (const Instruction &instruction : instructions(priced->region.function))
      if (const std::string text = describe(instruction, *priced); !text.empty())
        add(instruction.getDebugLoc(), code ? text : "in vectors, " + text);
  llvm::sort(remarks.begin() + heading, remarks.end(), [](const Remark &one, const Remark &other) {
    return std::tie(one.line, one.text) < std::tie(other.line, other.text);
  });
  return remarks;
}

} // namespace weft::jit
