#include "test/unit/jit/random/RandomKernel.h"

#include <algorithm>
#include <span>

namespace weft::test {
namespace {

using E = Expression::Kind;
using S = Statement::Kind;

struct Item {
  abi::Size3 localId{}, globalId{};
  size_t index = 0;    ///< In the launch.
  size_t position = 0; ///< In the group.
  std::array<uint32_t, variableCount> variables{};
  std::array<uint32_t, privateLength> privates{};
  std::pair<unsigned, unsigned> next{}; ///< The block, and the statement in it.
  enum { Running, Waiting, Ended } state = Running;
  uint32_t offered = 0, distance = 0;
  unsigned exchanges = 0;
};

uint32_t applyBinary(E kind, uint32_t left, uint32_t right) {
  const auto signedLeft = static_cast<int32_t>(left), signedRight = static_cast<int32_t>(right);
  switch (kind) {
  case E::Add: return left + right;
  case E::Subtract: return left - right;
  case E::Multiply: return left * right;
  case E::And: return left & right;
  case E::Or: return left | right;
  case E::Xor: return left ^ right;
  case E::ShiftLeft: return left << right;
  case E::ShiftRight: return left >> right;
  case E::ShiftRightSigned: return signedLeft >> right;
  case E::Divide: return left / right;
  case E::Remainder: return left % right;
  case E::Min: return std::min(left, right);
  case E::Max: return std::max(left, right);
  case E::MinSigned: return std::min(signedLeft, signedRight);
  case E::MaxSigned: return std::max(signedLeft, signedRight);
  case E::Equal: return left == right;
  case E::Less: return left < right;
  default: return signedLeft < signedRight;
  }
}

class Group {
public:
  Group(const RandomKernel &kernel, Memory &memory, const abi::Size3 &id) : kernel(kernel), memory(memory), id(id) {
    const abi::Launch &launch = kernel.launch;
    for (size_t position = 0; position < abi::volume(launch.localSize); ++position) {
      Item item{.position = items.size()};
      bool inRange = true;
      size_t rest = position, pitch = 1;
      for (unsigned dimension = 0; dimension < 3; ++dimension) {
        item.localId[dimension] = rest % launch.localSize[dimension];
        rest /= launch.localSize[dimension];
        const size_t coordinate = id[dimension] * launch.localSize[dimension] + item.localId[dimension];
        inRange &= coordinate < launch.globalSize[dimension];
        item.globalId[dimension] = launch.globalOffset[dimension] + coordinate;
        item.index += coordinate * pitch;
        pitch *= launch.globalSize[dimension];
      }
      if (inRange) items.push_back(item);
    }
  }

  void run() {
    do {
      for (size_t first = 0; first < items.size(); first += kernel.subGroupSize)
        while (step(std::span(items).subspan(first, std::min<size_t>(kernel.subGroupSize, items.size() - first)))) {
        }
    } while (passBarrier());
  }

private:
  uint32_t evaluate(const Expression &expression, const Item &item) const {
    const auto operand = [&](unsigned index) { return evaluate(expression.operands[index], item); };
    switch (expression.kind) {
    case E::Constant: return expression.number;
    case E::Variable: return item.variables[expression.number];
    case E::Argument: return kernel.arguments[expression.number];
    case E::GroupId: return id[expression.number];
    case E::LocalId: return item.localId[expression.number];
    case E::GlobalId: return item.globalId[expression.number];
    case E::Input: return memory.input.at(operand(0) + expression.number);
    case E::InputByte: {
      const uint32_t index = operand(0) + expression.number;
      return memory.input.at(index / 4) >> index % 4 * 8 & 0xFF;
    }
    case E::Private: return item.privates[operand(0) % privateLength];
    case E::Byte: return operand(0) & 0xFF;
    case E::Select: return operand(operand(0) ? 1 : 2);
    default: return applyBinary(expression.kind, operand(0), operand(1));
    }
  }

  /// Moves on the lanes that are furthest behind. Returns false if none is running.
  bool step(std::span<Item> subGroup) {
    std::vector<Item *> active;
    for (Item &item : subGroup) {
      if (item.state != Item::Running || (!active.empty() && active[0]->next < item.next)) continue;
      if (!active.empty() && item.next < active[0]->next) active.clear();
      active.push_back(&item);
    }
    if (active.empty()) return false;
    const Block &block = kernel.blocks[active[0]->next.first];
    if (const unsigned index = active[0]->next.second; index < block.statements.size())
      execute(block.statements[index], active);
    else
      for (Item *item : active) leave(block, *item);
    return true;
  }

  void leave(const Block &block, Item &item) const {
    const uint32_t test = evaluate(block.condition, item);
    if (block.successors.empty())
      item.state = Item::Ended;
    else if (block.end == Block::End::Branch)
      item.next = {block.successors[test ? 0 : 1], 0};
    else
      item.next = {block.successors[std::min<size_t>(test, block.successors.size() - 1)], 0};
  }

  void execute(const Statement &statement, const std::vector<Item *> &active) {
    uint32_t total = 0, ballot = 0, sum = 0;
    for (Item *item : active) {
      total += item->offered = evaluate(statement.value, *item);
      item->distance = evaluate(statement.index, *item);
      ballot |= (item->offered & 1) << item->position % kernel.subGroupSize;
    }
    for (Item *item : active) {
      uint32_t &target = item->variables[statement.target];
      const size_t place = kernel.outputsByItem ? item->index * outputsPerItem + statement.target
                                                : statement.target * kernel.items() + item->index;
      switch (statement.kind) {
      case S::Assign: target = item->offered; break;
      case S::Output: memory.output.at(place) = item->offered; break;
      case S::StorePrivate: item->privates[item->distance % privateLength] = item->offered; break;
      case S::Count: memory.counters[item->distance % counterCount] += item->offered; break;
      case S::SubGroupSum: target = total; break;
      case S::SubGroupScan: target = sum += item->offered; break;
      case S::Ballot: target = ballot; break;
      case S::FirstLane: target = active[0]->offered; break;
      default: item->state = Item::Waiting; continue;
      }
      ++item->next.second;
    }
  }

  /// Returns false if nobody waits. Those who have ended count as arrived.
  bool passBarrier() {
    uint32_t total = 0, sum = 0;
    std::vector<std::pair<Item *, const Statement *>> waiting;
    for (Item &item : items) {
      if (item.state != Item::Waiting) continue;
      const Statement &statement = kernel.blocks[item.next.first].statements[item.next.second++];
      waiting.emplace_back(&item, &statement);
      total += item.offered;
      if (statement.kind == S::Exchange) shelves[item.exchanges % 2][item.position] = item.offered;
      if (uint32_t &board = boards[statement.target % boardCount]; statement.kind == S::Announce && item.position == 0)
        board = 3 * board + item.offered;
    }
    for (const auto &[item, statement] : waiting) {
      uint32_t &target = item->variables[statement->target];
      if (statement->kind == S::Exchange)
        target = shelves[item->exchanges++ % 2][static_cast<uint32_t>(item->position + item->distance) % items.size()];
      else if (statement->kind == S::Announce)
        target = boards[statement->target % boardCount];
      else
        target = statement->kind == S::GroupSum ? total : sum += item->offered;
      item->state = Item::Running;
    }
    return !waiting.empty();
  }

  const RandomKernel &kernel;
  Memory &memory;
  abi::Size3 id;
  std::vector<Item> items;
  /// Exchanges take turns with the two, so that one barrier for each is enough.
  std::array<std::array<uint32_t, maxItems>, 2> shelves{};
  std::array<uint32_t, boardCount> boards{};
};

} // namespace

void interpret(const RandomKernel &kernel, Memory &memory) {
  const abi::Size3 &count = kernel.launch.groupCount;
  for (uint64_t group = 0; group < abi::volume(count); ++group)
    Group(kernel, memory, {group % count[0], group / count[0] % count[1], group / count[0] / count[1]}).run();
}

} // namespace weft::test
