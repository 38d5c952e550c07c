#include "Modules.h"

namespace weft::test {
namespace {

struct Case {
  const char *globals;
  const char *body;
  const char *message;
};

constexpr Case damaged[] = {
    {"", "%x = OpIAdd %int %c1 %900", "(OpIAdd): %900 is not defined"},
    {"", "%x = OpIAdd %int %c1 %int", "is an OpTypeInt, not a value"},
    {"", "%x = OpIAdd %c1 %c1 %c1", "is an OpConstant, not a type"},
    {"", "%x = OpIAdd %long %c1 %c1", "(OpIAdd): the result type is i64, but the operands give i32"},
    {"", "%x = OpIAdd %int %c1 %true", "has the type i1, not i32"},
    {"", "%x = OpFAdd %int %c1 %c1", "has the type i32, but must be a float"},
    {"", "%x = OpIAdd %int %x %c1", "has no value at this point"},
    {"", "%c1 = OpIAdd %int %c2 %c2", "is defined twice"},
    {"", "OpNop !0x2003e %out", "(OpStore): an operand is missing"},
    {"", "OpNop !0", "(OpNop): the word count is 0"},
    {"", "%x = OpLoad %void %out", "the result type is void"},
    {"", "%x = OpBitcast %long %c1", "cannot cast i32 to i64"},
    {"", "%x = OpUConvert %int2 %c1", "differ in their number of components"},
    {"%v = OpConstantNull %int2", "%x = OpCompositeExtract %int %v 2", "<2 x i32> has no member 2"},
    {"%v = OpConstantNull %int2", "%x = OpVectorShuffle %int2 %v %v 0 4", "neither vector has the component 4"},
    {"", "%x = OpCompositeConstruct %int2 %c1", "not as many"},
    {"", "%x = OpAccessChain %Global %out %c0", "cannot index into i32"},
    {"", "OpBranch %c1|%next = OpLabel", "is an OpConstant, not an OpLabel"},
    {"", "%next = OpLabel", "(OpLabel): the block does not end"},
    {"", "OpSwitch %c1 %a 1 %a 1 %a|%a = OpLabel", "two cases have the same value"},
    {"", "OpReturnValue %c1|%next = OpLabel", "has the type i32, not void"},
    {"", "OpBranch %a|%a = OpLabel|%x = OpPhi %int %c1 %a", "(OpPhi): there is no value for one of"},
    {"", "OpBranchConditional %true %a %b|%a = OpLabel|%x = OpLoad %int %out|OpBranch %b|%b = OpLabel|OpStore %out %x",
     "is not defined on every path"},
    {"%f = OpFunction %void None %Kernel|%l = OpLabel|OpReturn|OpFunctionEnd", "OpBranch %l|%next = OpLabel",
     "is not a block of this function"},
    {"%f = OpFunction %void None %Kernel|OpFunctionEnd", "%x = OpFunctionCall %void %f", "has no body"},
    {"%S = OpTypeStruct %S|%s = OpConstantNull %S", "OpStore %out %s", "depends on itself"},
    {"%a = OpSpecConstantOp %int IAdd %a %c1", "OpStore %out %a", "depends on itself"},

    {"OpEntryPoint Kernel %kernel \"test\"", "", "there is another kernel named 'test'"},
    {"OpExecutionMode %kernel LocalSize 4 0 1", "", "the local size is 0"},
    {"%std = OpExtInstImport \"OpenCL.std\"", "OpNop !0x5000c %int %x %std !999", "OpenCL.std has no instruction 999"},
    {"OpDecorate %f LinkageAttributes \"llvm.ctpop.i32\" Import|%f = OpFunction %int None %IntToInt|OpFunctionEnd",
     "%x = OpFunctionCall %int %f %out", "the types do not fit 'llvm.ctpop.i32'"},
};

constexpr Case refused[] = {
    {"%Pipe = OpTypePipe ReadOnly|%p = OpUndef %Pipe", "OpStore %out %p", "(OpTypePipe): pipes are not supported"},
    {"", "%x = OpReadPipe %int %c0 %out %c4 %c4", "(OpReadPipe): pipes are not supported"},
    {"", "%x = OpGetDefaultQueue %int", "(OpGetDefaultQueue): device-side enqueue is not supported"},
    {"", "OpKill", "(OpKill): this instruction, of the capability Shader, is not supported"},
    {"", "OpNop !0x1fff0", "(opcode 65520): unknown instructions"},
    {"OpNop !0x2fff0 %T", "%x = OpLoad %T %out", "(opcode 65520): unknown instructions"},
    {"OpEntryPoint GLCompute %kernel \"main\"", "", "GLCompute shader, as for Vulkan"},
    {"%glsl = OpExtInstImport \"GLSL.std.450\"", "%x = OpExtInst %int %glsl SAbs %c1",
     "'GLSL.std.450' is not supported"},
    {"OpName %kernel \"again\"", "%x = OpFunctionCall %void %kernel %out",
     "recursion is not supported, and 'again' is recursive"},
    {"%f = OpFunction %void None %Kernel|%l = OpLabel|%r = OpFunctionCall %void %kernel "
     "%nowhere|OpReturn|OpFunctionEnd|%nowhere = OpConstantNull %Global",
     "%x = OpFunctionCall %void %f", "(OpFunctionCall): recursion is not supported"},
    {"OpDecorate %f LinkageAttributes \"missing\" Import|%f = OpFunction %void None %Kernel|OpFunctionEnd",
     "%x = OpFunctionCall %void %f", "unresolved import 'missing'"},
    {"OpDecorate %v LinkageAttributes \"absent\" Import|%v = OpVariable %Global CrossWorkgroup", "OpStore %v %c1",
     "unresolved import 'absent'"},
    {"OpDecorate %f LinkageAttributes \"llvm.x86.rdtsc\" Import|%f = OpFunction %long None %Kernel|OpFunctionEnd",
     "%x = OpFunctionCall %long %f", "'llvm.x86.rdtsc' is not supported"},
    {"OpDecorate %v BuiltIn FragCoord|%v = OpVariable %Input Input", "%x = OpLoad %long %v",
     "the built-in variable FragCoord"},
    {"%v = OpVariable %Global StorageBuffer", "OpStore %v %c1", "variables in StorageBuffer storage"},
    {"%v = OpVariable %Global Workgroup %c1", "OpStore %v %c1", "Workgroup variables with initializers"},
    {"OpDecorate %v Alignment 0x100000|%v = OpVariable %Global CrossWorkgroup", "OpStore %v %c1",
     "(OpDecorate): alignments above 65536"},
    {"OpExecutionMode %kernel SubgroupSize 64", "", "the sub-group size 64"},
    {"OpExecutionMode %kernel Initializer", "", "the execution mode Initializer"},
    {"%quad = OpTypeFloat 128", "%x = OpLoad %quad %out", "floats of 128 bits"},
    {"OpDecorate %y FPMaxErrorDecorationINTEL 0.25", "%x = OpLoad %float %out|%y = OpFDiv %float %x %x",
     "below 0.5 ULP"},
};

TEST(BadInput, DamageIsNamed) {
  for (const auto &[globals, body, message] : damaged)
    EXPECT_TRUE(failsWith(moduleWith(globals, body), Error::Kind::InvalidModule, message)) << message;
}

TEST(BadInput, RefusalsAreNamed) {
  for (const auto &[globals, body, message] : refused)
    EXPECT_TRUE(failsWith(moduleWith(globals, body), Error::Kind::Unsupported, message)) << message;
}

TEST(BadInput, OtherAddressingModelsAreRefused) {
  EXPECT_TRUE(failsWith("OpMemoryModel Physical32 OpenCL", Error::Kind::Unsupported, "32-bit modules"));
  EXPECT_TRUE(failsWith("OpMemoryModel Logical GLSL450", Error::Kind::Unsupported, "Vulkan"));
}

TEST(BadInput, TheOffsetCountsWordsFromTheMagicNumber) {
  EXPECT_TRUE(failsWith("OpCapability Kernel\nOpMemoryModel Physical32 OpenCL", Error::Kind::Unsupported,
                        "word 7 (OpMemoryModel)"));
}

TEST(BadInput, WhatNoKernelReachesIsHarmless) {
  const std::string unused =
      "%Pipe = OpTypePipe ReadOnly|%quad = OpTypeFloat 128|OpNop !0x1fff0|"
      "OpDecorate %import LinkageAttributes \"missing\" Import|"
      "%import = OpFunction %void None %Kernel|OpFunctionEnd|"
      "OpDecorate %f LinkageAttributes \"f\" Export|%f = OpFunction %void None %Kernel|%l = OpLabel|"
      "%a = OpFunctionCall %void %f|%b = OpFunctionCall %void %import|OpKill|OpFunctionEnd";
  EXPECT_EQ(translate(moduleWith(unused)), translate(moduleWith("")));
}

} // namespace
} // namespace weft::test
