#include "test/unit/builtins/Elementwise.h"

#include "test/unit/builtins/Numbers.h"
#include "weft/Program.h"

#include <gtest/gtest.h>

#include <bit>
#include <map>

namespace weft::test {
namespace {

using std::to_string;

std::string declareTypes(const std::vector<ValueType> &parameters) {
  std::string text = "%void = OpTypeVoid\n%bool = OpTypeBool\n";
  for (const ValueType type : {i8, i16, i32, i64})
    text += type.name() + " = OpTypeInt " + to_string(type.bits) + " 0\n";
  for (const ValueType type : {f16, f32, f64}) text += type.name() + " = OpTypeFloat " + to_string(type.bits) + "\n";
  std::map<std::string, ValueType> used;
  for (const ValueType &type : parameters) used.emplace(type.name(), type);
  for (const auto &[name, type] : used) {
    if (type.components > 1)
      text += name + " = OpTypeVector " + type.times(1).name() + " " + to_string(type.components) + "\n";
    text += name + "_pointer = OpTypePointer CrossWorkgroup " + type.name() + "\n";
  }
  return text;
}

std::string operandsOf(const Operation &operation) {
  std::string text;
  for (size_t index = 0; index < operation.inputs.size(); ++index) text += " %x" + to_string(index);
  return operation.outputs.size() > 1 ? text + " %place1" : text;
}

/// A vector of three takes the room of four.
size_t offsetOf(ValueType type, size_t component) {
  return (component / type.components * std::bit_ceil(type.components) + component % type.components) * type.bits / 8;
}

Buffer pack(ValueType type, const Column &column) {
  Buffer buffer(offsetOf(type, column.size()));
  for (size_t index = 0; index < column.size(); ++index)
    std::memcpy(&buffer.bytes()[offsetOf(type, index)], &column[index], type.bits / 8);
  return buffer;
}

Column unpack(ValueType type, const Buffer &buffer, size_t items) {
  Column column(items * type.components);
  for (size_t index = 0; index < column.size(); ++index)
    std::memcpy(&column[index], &buffer.bytes()[offsetOf(type, index)], type.bits / 8);
  return column;
}

std::vector<Column> runAtWidth(const Operation &operation, const std::vector<Column> &arguments, unsigned width) {
  const size_t items = arguments.front().size() / operation.inputs.front().components;
  std::vector<Buffer> buffers;
  buffers.reserve(operation.outputs.size() + arguments.size());
  for (const ValueType &type : operation.outputs) buffers.emplace_back(offsetOf(type, items * type.components));
  for (size_t index = 0; index < arguments.size(); ++index)
    buffers.push_back(pack(operation.inputs[index], arguments[index]));

  Kernel kernel = operation.compile(width);
  for (size_t index = 0; index < buffers.size(); ++index) kernel.set(index, buffers[index]);
  Queue(1).launch(kernel, {.global = {items}}).wait();

  std::vector<Column> results;
  results.reserve(operation.outputs.size());
  for (const ValueType &type : operation.outputs) results.push_back(unpack(type, buffers[results.size()], items));
  return results;
}

} // namespace

std::string ValueType::name() const {
  return std::string{'%', kind} + to_string(bits) + (components > 1 ? "x" + to_string(components) : "");
}

Operation Operation::core(const std::string &opcode, std::vector<ValueType> outputs, std::vector<ValueType> inputs) {
  Operation operation{std::move(outputs), std::move(inputs)};
  operation.body = "%result = " + opcode + " " + operation.outputs.front().name() + operandsOf(operation);
  return operation;
}

Operation Operation::extended(const std::string &name, std::vector<ValueType> outputs, std::vector<ValueType> inputs) {
  Operation operation{std::move(outputs), std::move(inputs)};
  operation.body =
      "%result = OpExtInst " + operation.outputs.front().name() + " %opencl " + name + operandsOf(operation);
  return operation;
}

Operation Operation::with(const std::string &decoration) const {
  Operation result = *this;
  result.decorations += "OpDecorate %result " + decoration + "\n";
  return result;
}

/// The assembler is older than FPMaxErrorDecorationINTEL, so it is given as words.
Operation Operation::withMaxError(float ulp) const { return with("!6170 !" + to_string(std::bit_cast<uint32_t>(ulp))); }

std::string Operation::assembly() const {
  std::vector<ValueType> parameters = outputs;
  parameters.insert(parameters.end(), inputs.begin(), inputs.end());
  std::ostringstream signature, declarations, accesses;
  for (size_t index = 0; index < parameters.size(); ++index) {
    const std::string type = parameters[index].name();
    signature << ' ' << type << "_pointer";
    declarations << "%buffer" << index << " = OpFunctionParameter " << type << "_pointer\n";
    accesses << "%place" << index << " = OpInBoundsPtrAccessChain " << type << "_pointer %buffer" << index << " %id\n";
    if (index >= outputs.size())
      accesses << "%x" << index - outputs.size() << " = OpLoad " << type << " %place" << index << '\n';
  }
  return R"(OpCapability Kernel
            OpCapability Addresses
            %opencl = OpExtInstImport "OpenCL.std"
            OpMemoryModel Physical64 OpenCL
            OpEntryPoint Kernel %run "run" %ids
            OpDecorate %ids BuiltIn GlobalInvocationId
         )" +
         decorations + declareTypes(parameters) + constants + R"(
            %idsType = OpTypeVector %i64 3
            %idsPointer = OpTypePointer Input %idsType
            %ids = OpVariable %idsPointer Input
            %signature = OpTypeFunction %void)" +
         signature.str() + "\n%run = OpFunction %void None %signature\n" + declarations.str() + R"(
            %entry = OpLabel
            %allIds = OpLoad %idsType %ids
            %id = OpCompositeExtract %i64 %allIds 0
         )" +
         accesses.str() + body + "\nOpStore %place0 " + stored + "\nOpReturn\nOpFunctionEnd\n";
}

Kernel Operation::compile(unsigned width) const { return Program(assembly(), {.width = width}).kernel(); }

std::vector<Column> Operation::run(const std::vector<Column> &arguments) const {
  std::vector<Column> results = runAtWidth(*this, arguments, 0);
  const std::vector<Column> reference = runAtWidth(*this, arguments, 1);
  for (size_t output = 0; output < outputs.size(); ++output) {
    const auto isSame = [&](uint64_t a, uint64_t b) { return areSame(outputs[output], a, b); };
    const auto [found, expected] = std::ranges::mismatch(results[output], reference[output], isSame);
    EXPECT_TRUE(found == results[output].end()) << body << ": component " << found - results[output].begin() << " is "
                                                << std::hex << *found << ", but at width 1 " << *expected;
  }
  return results;
}

} // namespace weft::test
