#pragma once

#include "abi/Launch.h"

#include <string>
#include <vector>

// A small language of kernels, with a generator, a translation to SPIR-V, and an interpreter that says what they do.
// All values are 32-bit integers, and no kernel has a data race.

namespace weft::test {

inline constexpr unsigned variableCount = 12; ///< Some are loop counters, and some only ever get uniform values.
inline constexpr unsigned inputLength = 4096;
inline constexpr unsigned outputsPerItem = 8;
inline constexpr unsigned privateLength = 8;
inline constexpr unsigned counterCount = 8;
inline constexpr unsigned boardCount = 2;
inline constexpr unsigned maxItems = 512; ///< In a group.

struct Expression {
  enum class Kind {
    // Leaves. `number` is the value, the index or the dimension.
    Constant,
    Variable,
    Argument,
    GroupId,
    LocalId,
    GlobalId,
    // With one operand.
    Input,     ///< The input's element at the operand plus `number`, which the generator keeps in range.
    InputByte, ///< The same, with the input taken as bytes.
    Private,   ///< The private array's element at the operand, modulo the length.
    Byte,      ///< The low eight bits, by way of `uchar`.
    // With two. A comparison gives 0 or 1. The divisors of Divide and Remainder are never 0.
    Add,
    Subtract,
    Multiply,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    ShiftRightSigned,
    Divide,
    Remainder,
    Min,
    Max,
    MinSigned,
    MaxSigned,
    Equal,
    Less,
    LessSigned,
    // With three.
    Select,
  };
  Kind kind = Kind::Constant;
  uint32_t number = 0;
  std::vector<Expression> operands;
};

struct Statement {
  enum class Kind {
    Assign,       ///< variable[target] = value
    Output,       ///< output[item][target] = value
    StorePrivate, ///< private[index % length] = value
    Count,        ///< Atomically, counters[index % count] += value
    // These four are barriers.
    Exchange,  ///< variable[target] = the value that the work-item `index` places further on offered
    Announce,  ///< The first work-item adds its value to 3 * board[target % count]; variable[target] = that board
    GroupSum,  ///< variable[target] = the sum of the values
    GroupScan, ///< The same, for those up to this work-item.
    // These act on a sub-group's active lanes.
    SubGroupSum,
    SubGroupScan,
    Ballot,
    FirstLane, ///< variable[target] = the first active lane's value
  };
  Kind kind;
  unsigned target = 0;
  Expression value;
  Expression index;

  bool isBarrier() const { return kind >= Kind::Exchange && kind <= Kind::GroupScan; }
};

struct Block {
  enum class End { Jump, Branch, Switch, Return, Unreachable };
  std::vector<Statement> statements;
  End end = End::Return;
  Expression condition;
  /// A branch takes the first if the condition is not 0. A switch takes the one at the condition, or else the last.
  std::vector<unsigned> successors;
};

struct RandomKernel {
  /// In the order of the source that they stand for, so that lanes meet again at the lowest block that any is at.
  std::vector<Block> blocks;
  unsigned subGroupSize = 8;
  bool outputsByItem = false; ///< output[item][k], or else output[k][item].
  std::array<uint32_t, 2> arguments{};
  abi::Launch launch{};

  size_t items() const { return abi::volume(launch.globalSize); }
};

struct Memory {
  std::vector<uint32_t> input, output, counters;
};

RandomKernel generate(uint64_t seed);

/// The assembly text of `kernel void run(global uint *input, global uint *output, global uint *counters, uint, uint)`.
std::string assemble(const RandomKernel &kernel);

void interpret(const RandomKernel &kernel, Memory &memory);

} // namespace weft::test
