#include "jit/vectorizer/Remarks.h"

#include "jit/vectorizer/LaneByLane.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/Support/FormatVariadic.h>

using namespace llvm;

namespace weft::jit {
namespace {

std::string describe(const Instruction &instruction, const TileCode &code) {
  if (isa<PHINode>(instruction) || instruction.isTerminator()) return {};
  const TileCode::Method method = code.methodFor(instruction);
  if (method == TileCode::Method::LaneByLane && !isContiguousUpdate(instruction, code.shapes) &&
      !isCombinedUpdate(instruction, code.shapes)) {
    const auto *call = dyn_cast<CallInst>(&instruction);
    return formatv("lane by lane: {0}", call ? call->getCalledOperand()->getName() : instruction.getOpcodeName());
  }
  if (method != TileCode::Method::Access || code.accesses.at(&instruction).kind != Access::Kind::Scattered) return {};
  if (code.accesses.at(&instruction).shortcut != Shortcut::None)
    return formatv("{0}: only where the addresses turn out not to lie close together",
                   isa<LoadInst>(instruction) ? "gather" : "scatter");
  const std::optional<int64_t> stride = code.shapes[getLoadStorePointerOperand(&instruction)].stride[X];
  return formatv("{0}: {1}", isa<LoadInst>(instruction) ? "gather" : "scatter",
                 stride ? formatv("neighbouring work-items are {0} bytes apart", *stride).str()
                        : "the address has no fixed stride between work-items");
}

} // namespace

std::vector<Remark> describePlan(const Plan &plan, unsigned region) {
  const TileCode *code = plan.main ? plan.main.get() : plan.edge.get();
  if (!code) return {{region, 0, "one work-item at a time: " + plan.declined}};

  std::vector<Remark> remarks = {{region, 0,
                                  formatv("tile of {0} x {1} work-items, in vectors of {2}", code->tile.width(),
                                          code->tile.rows, code->tile.lanes)}};
  for (const Instruction &instruction : instructions(code->region.function)) {
    Remark remark{region, instruction.getDebugLoc() ? instruction.getDebugLoc().getLine() : 0,
                  describe(instruction, *code)};
    const auto repeats = [&](const Remark &earlier) {
      return earlier.line == remark.line && earlier.text == remark.text;
    };
    if (!remark.text.empty() && none_of(remarks, repeats)) remarks.push_back(std::move(remark));
  }
  return remarks;
}

} // namespace weft::jit
