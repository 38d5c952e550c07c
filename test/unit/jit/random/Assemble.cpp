#include "test/unit/jit/random/RandomKernel.h"

#include <algorithm>
#include <set>

namespace weft::test {
namespace {

using E = Expression::Kind;
using S = Statement::Kind;
using std::string;
using std::to_string;

constexpr const char *header = R"(OpCapability Addresses
OpCapability Kernel
%std = OpExtInstImport "OpenCL.std"
OpMemoryModel Physical64 OpenCL
OpEntryPoint Kernel %run "run"
OpExecutionMode %run SubgroupSize )";

constexpr const char *types = R"(
OpDecorate %groupId BuiltIn WorkgroupId
OpDecorate %localId BuiltIn LocalInvocationId
OpDecorate %globalId BuiltIn GlobalInvocationId
OpDecorate %localSize BuiltIn WorkgroupSize
OpDecorate %position BuiltIn LocalInvocationIndex
OpDecorate %item BuiltIn GlobalLinearId
%void = OpTypeVoid
%bool = OpTypeBool
%uchar = OpTypeInt 8 0
%uint = OpTypeInt 32 0
%ulong = OpTypeInt 64 0
%none = OpConstantNull %ulong
%uint4 = OpTypeVector %uint 4
%ulong3 = OpTypeVector %ulong 3
%global = OpTypePointer CrossWorkgroup %uint
%globalByte = OpTypePointer CrossWorkgroup %uchar
%local = OpTypePointer Workgroup %uint
%private = OpTypePointer Function %uint
%in = OpTypePointer Input %ulong
%in3 = OpTypePointer Input %ulong3
%signature = OpTypeFunction %void %global %global %global %uint %uint
%groupId = OpVariable %in3 Input
%localId = OpVariable %in3 Input
%globalId = OpVariable %in3 Input
%localSize = OpVariable %in3 Input
%position = OpVariable %in Input
%item = OpVariable %in Input
)";

/// From Expression::Kind::Add on.
constexpr std::array binaryOperations = {"OpIAdd %uint",
                                         "OpISub %uint",
                                         "OpIMul %uint",
                                         "OpBitwiseAnd %uint",
                                         "OpBitwiseOr %uint",
                                         "OpBitwiseXor %uint",
                                         "OpShiftLeftLogical %uint",
                                         "OpShiftRightLogical %uint",
                                         "OpShiftRightArithmetic %uint",
                                         "OpUDiv %uint",
                                         "OpUMod %uint",
                                         "OpExtInst %uint %std u_min",
                                         "OpExtInst %uint %std u_max",
                                         "OpExtInst %uint %std s_min",
                                         "OpExtInst %uint %std s_max",
                                         "OpIEqual %bool",
                                         "OpULessThan %bool",
                                         "OpSLessThan %bool"};

class Assembler {
public:
  explicit Assembler(const RandomKernel &kernel) : kernel(kernel) {}

  string run() {
    const string privateLengthId = constant(privateLength), shelvesLength = constant(2 * maxItems);
    prologue();
    for (size_t index = 0; index < kernel.blocks.size(); ++index) {
      body += label(index) + " = OpLabel\n";
      for (const Statement &each : kernel.blocks[index].statements) statement(each);
      terminator(kernel.blocks[index]);
    }
    string text = header + to_string(kernel.subGroupSize) + types;
    for (const uint32_t value : constants) text += constant(value) + " = OpConstant %uint " + to_string(value) + "\n";
    return text + "%array = OpTypeArray %uint " + privateLengthId + "\n%zeros = OpConstantNull %array\n" +
           "%arrayPointer = OpTypePointer Function %array\n%shelvesType = OpTypeArray %uint " + shelvesLength +
           "\n%shelvesPointer = OpTypePointer Workgroup %shelvesType\n%shelves = OpVariable %shelvesPointer "
           "Workgroup\n%board0 = OpVariable %local Workgroup\n%board1 = OpVariable %local Workgroup\n" +
           body + "OpFunctionEnd\n";
  }

private:
  static string label(size_t block) { return "%block" + to_string(block); }
  static string variable(unsigned index) { return "%variable" + to_string(index); }
  static string board(unsigned index) { return "%board" + to_string(index % boardCount); }
  string constant(uint32_t value) { return constants.insert(value), "%c" + to_string(value); }

  void emit(std::initializer_list<string> words) {
    for (const string &word : words) body += word + " ";
    body.back() = '\n';
  }
  string value(std::initializer_list<string> words) {
    const string id = "%t" + to_string(temporaries++);
    body += id + " = ";
    emit(words);
    return id;
  }

  string load(const string &pointer) { return value({"OpLoad %uint", pointer}); }
  string scalarId(const char *name) { return value({"OpUConvert %uint", value({"OpLoad %ulong", name})}); }
  string idComponent(const char *name, unsigned dimension) {
    return value({"OpUConvert %uint",
                  value({"OpCompositeExtract %ulong", value({"OpLoad %ulong3", name}), to_string(dimension)})});
  }
  string binary(E kind, const string &left, const string &right) {
    const string result =
        value({binaryOperations[static_cast<size_t>(kind) - static_cast<size_t>(E::Add)], left, right});
    return kind >= E::Equal ? value({"OpSelect %uint", result, constant(1), constant(0)}) : result;
  }
  string isTrue(const string &operand) { return value({"OpINotEqual %bool", operand, constant(0)}); }
  string element(const char *buffer, const string &index) {
    const string wide = value({temporaries % 2 ? "OpUConvert %ulong" : "OpSConvert %ulong", index});
    return value({"OpInBoundsPtrAccessChain %global", buffer, wide});
  }
  string privateElement(const string &index) {
    return value({"OpAccessChain %private %privates", binary(E::Remainder, index, constant(privateLength))});
  }
  string shelf(const string &turn, const string &position) {
    return value(
        {"OpAccessChain %local %shelves", binary(E::Add, binary(E::Multiply, turn, constant(maxItems)), position)});
  }
  void barrier() { emit({"OpControlBarrier", constant(2), constant(2), constant(0x110)}); }

  void asFirstItem(auto work) {
    const string name = "%first" + to_string(temporaries++), end = name + "End";
    emit({"OpBranchConditional", value({"OpIEqual %bool", value({"OpLoad %ulong %position"}), "%none"}), name, end});
    emit({name, "= OpLabel"});
    work();
    emit({"OpBranch", end});
    emit({end, "= OpLabel"});
  }

  void prologue() {
    body = "%run = OpFunction %void None %signature\n";
    for (const char *buffer : {"%input", "%output", "%counters"}) emit({buffer, "= OpFunctionParameter %global"});
    for (const char *scalar : {"%argument0", "%argument1"}) emit({scalar, "= OpFunctionParameter %uint"});
    body += "%entry = OpLabel\n%privates = OpVariable %arrayPointer Function %zeros\n";
    for (unsigned index = 0; index <= variableCount; ++index)
      emit({variable(index), "= OpVariable %private Function", constant(0)});
    const auto has = [&](S kind) {
      return std::ranges::any_of(kernel.blocks, [&](const Block &block) {
        return std::ranges::contains(block.statements, kind, &Statement::kind);
      });
    };
    if (has(S::Announce))
      for (unsigned index = 0; index < boardCount; ++index)
        asFirstItem([&] { emit({"OpStore", board(index), constant(0)}); });
    if (has(S::Exchange))
      for (const unsigned turn : {0, 1}) emit({"OpStore", shelf(constant(turn), scalarId("%position")), constant(0)});
    emit({"OpBranch", label(0)});
  }

  string expression(const Expression &node) {
    std::vector<string> operands(node.operands.size());
    std::ranges::transform(node.operands, operands.begin(),
                           [&](const Expression &operand) { return expression(operand); });
    switch (node.kind) {
    case E::Constant: return constant(node.number);
    case E::Variable: return load(variable(node.number));
    case E::Argument: return "%argument" + to_string(node.number);
    case E::GroupId: return idComponent("%groupId", node.number);
    case E::LocalId: return idComponent("%localId", node.number);
    case E::GlobalId: return idComponent("%globalId", node.number);
    case E::Input:
      return load(value({"OpPtrAccessChain %global", element("%input", operands[0]), constant(node.number)}));
    case E::InputByte: {
      const string bytes = value({"OpBitcast %globalByte %input"});
      const string index = value({"OpSConvert %ulong", binary(E::Add, operands[0], constant(node.number))});
      return value(
          {"OpUConvert %uint", value({"OpLoad %uchar", value({"OpPtrAccessChain %globalByte", bytes, index})})});
    }
    case E::Private: return load(privateElement(operands[0]));
    case E::Byte: return value({"OpUConvert %uint", value({"OpUConvert %uchar", operands[0]})});
    case E::Select: return value({"OpSelect %uint", isTrue(operands[0]), operands[1], operands[2]});
    default: return binary(node.kind, operands[0], operands[1]);
    }
  }

  string exchange(const string &offered, const string &distance) {
    const string turn = load(variable(variableCount));
    const string position = scalarId("%position");
    emit({"OpStore", shelf(turn, position), offered});
    barrier();
    emit({"OpStore", variable(variableCount), binary(E::Xor, turn, constant(1))});
    string items = constant(1);
    for (const unsigned dimension : {0, 1, 2}) items = binary(E::Multiply, items, idComponent("%localSize", dimension));
    return load(shelf(turn, binary(E::Remainder, binary(E::Add, position, distance), items)));
  }

  string announce(const string &place, const string &addend) {
    barrier();
    asFirstItem(
        [&] { emit({"OpStore", place, binary(E::Add, binary(E::Multiply, load(place), constant(3)), addend)}); });
    barrier();
    return load(place);
  }

  void statement(const Statement &node) {
    const string operand = expression(node.value), index = expression(node.index);
    const auto assign = [&](const string &result) { emit({"OpStore", variable(node.target), result}); };
    switch (node.kind) {
    case S::Assign: return assign(operand);
    case S::Output: {
      const string row = binary(E::Multiply, scalarId("%item"), constant(kernel.outputsByItem ? outputsPerItem : 1));
      const string column = constant(node.target * (kernel.outputsByItem ? 1 : kernel.items()));
      return emit({"OpStore", element("%output", binary(E::Add, row, column)), operand});
    }
    case S::StorePrivate: return emit({"OpStore", privateElement(index), operand});
    case S::Count:
      value({"OpAtomicIAdd %uint", element("%counters", binary(E::Remainder, index, constant(counterCount))),
             constant(1), constant(0), operand});
      return;
    case S::Exchange: return assign(exchange(operand, index));
    case S::Announce: return assign(announce(board(node.target), operand));
    case S::GroupSum: return assign(value({"OpGroupIAdd %uint", constant(2), "Reduce", operand}));
    case S::GroupScan: return assign(value({"OpGroupIAdd %uint", constant(2), "InclusiveScan", operand}));
    case S::SubGroupSum: return assign(value({"OpGroupNonUniformIAdd %uint", constant(3), "Reduce", operand}));
    case S::SubGroupScan: return assign(value({"OpGroupNonUniformIAdd %uint", constant(3), "InclusiveScan", operand}));
    case S::FirstLane: return assign(value({"OpGroupNonUniformBroadcastFirst %uint", constant(3), operand}));
    case S::Ballot: {
      const string mask =
          value({"OpGroupNonUniformBallot %uint4", constant(3), isTrue(binary(E::And, operand, constant(1)))});
      return assign(value({"OpCompositeExtract %uint", mask, "0"}));
    }
    }
  }

  void terminator(const Block &block) {
    const auto &next = block.successors;
    switch (block.end) {
    case Block::End::Return: return emit({"OpReturn"});
    case Block::End::Unreachable: return emit({"OpUnreachable"});
    case Block::End::Jump: return emit({"OpBranch", label(next[0])});
    case Block::End::Branch:
      return emit({"OpBranchConditional", isTrue(expression(block.condition)), label(next[0]), label(next[1])});
    case Block::End::Switch: {
      string cases;
      for (size_t index = 0; index + 1 < next.size(); ++index)
        cases += to_string(index) + " " + label(next[index]) + " ";
      return emit({"OpSwitch", expression(block.condition), label(next.back()), cases});
    }
    }
  }

  const RandomKernel &kernel;
  string body;
  std::set<uint32_t> constants;
  unsigned temporaries = 0;
};

} // namespace

string assemble(const RandomKernel &kernel) { return Assembler(kernel).run(); }

} // namespace weft::test
