#include "Modules.h"

#include <llvm/ADT/StringRef.h>

namespace weft::test {
namespace {

/// `pattern` for each number from 1 to `count`, with `#` for the number and `@` for the one before.
std::string chain(unsigned count, const std::string &pattern) {
  std::string text;
  for (unsigned number = 1; number <= count; ++number)
    for (const char character : pattern + "|")
      text += character == '#'   ? std::to_string(number)
              : character == '@' ? std::to_string(number - 1)
                                 : std::string(1, character);
  return text;
}

std::string calls(unsigned depth, const std::string &eachBody) {
  return moduleWith(
      "%f0 = OpFunction %void None %Kernel|%l0 = OpLabel|OpReturn|OpFunctionEnd|" +
          chain(depth, "%f# = OpFunction %void None %Kernel|%l# = OpLabel|" + eachBody + "|OpReturn|OpFunctionEnd"),
      "%x = OpFunctionCall %void %f" + std::to_string(depth));
}

TEST(Limits, DeepTypesAndConstantsAreErrors) {
  const std::string types = "%t0 = OpTypeStruct %int|" + chain(5000, "%t# = OpTypeStruct %t@");
  EXPECT_TRUE(
      failsWith(moduleWith(types, "%x = OpLoad %t5000 %out"), Error::Kind::InvalidModule, "nested more than 256 deep"));
  EXPECT_TRUE(failsWith(moduleWith(types, chain(5000, "%x# = OpLoad %t# %out")), Error::Kind::Unsupported,
                        "nested more than 256 deep"));
  const std::string constants = "%k0 = OpConstant %int 0|" + chain(5000, "%k# = OpSpecConstantOp %int IAdd %k@ %c1");
  EXPECT_TRUE(
      failsWith(moduleWith(constants, "OpStore %out %k5000"), Error::Kind::InvalidModule, "nested more than 256 deep"));
  EXPECT_TRUE(llvm::StringRef(translate(moduleWith(constants, "OpStore %out %k200"))).contains("store i32 200"));
}

TEST(Limits, TypesThatDoubleAreRefused) {
  for (const char *pattern : {"%t# = OpTypeStruct %t@ %t@", "%t# = OpTypeArray %t@ %c2"})
    EXPECT_TRUE(failsWith(moduleWith("%t0 = OpTypeStruct|" + chain(100, pattern), "%x = OpLoad %t100 %out"),
                          Error::Kind::Unsupported, "the type is too large"));
}

TEST(Limits, HugeArraysStayInTheHostsMemory) {
  const std::string huge = "%length = OpConstant %int 0xffffffff|%Huge = OpTypeArray %int %length|%ToHuge = "
                           "OpTypePointer CrossWorkgroup %Huge";
  EXPECT_FALSE(
      errorOf(moduleWith(huge, "%p = OpBitcast %ToHuge %out|%e = OpAccessChain %Global %p %c100|OpStore %e %c1")));
  EXPECT_TRUE(failsWith(moduleWith(huge, "%x = OpLoad %Huge %out"), Error::Kind::Unsupported, "only in memory"));
  EXPECT_TRUE(failsWith(moduleWith(huge, "%x = OpVariable %ToHuge Function"), Error::Kind::Unsupported,
                        "variables of more than"));
}

TEST(Limits, LongChainsTakeNoStack) {
  EXPECT_FALSE(errorOf(calls(20000, "%r# = OpFunctionCall %void %f@")));
  EXPECT_FALSE(errorOf(moduleWith("", chain(20000, "OpBranch %b#|%b# = OpLabel"))));
  EXPECT_FALSE(
      errorOf(moduleWith("%Link = OpTypePointer CrossWorkgroup %Global|%v0 = OpVariable %Link CrossWorkgroup|" +
                             chain(20000, "%v# = OpVariable %Link CrossWorkgroup %v@"),
                         "OpStore %out %v20000")));
}

TEST(Limits, CallsThatDoubleAreRefused) {
  EXPECT_TRUE(failsWith(calls(40, "%r# = OpFunctionCall %void %f@|%s# = OpFunctionCall %void %f@"),
                        Error::Kind::Unsupported, "with its calls inlined"));
}

} // namespace
} // namespace weft::test
