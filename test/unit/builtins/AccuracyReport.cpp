// Prints the worst error of each math function, and fails if one is over its stated bound.
//
//   builtin-accuracy [NAME...]                 a million seeded arguments in float and in double
//   builtin-accuracy --exhaustive [NAME...]    every float, for the functions of one argument

#include "builtins/Accuracy.h"
#include "test/unit/builtins/MathFunctions.h"

#include <algorithm>
#include <bit>
#include <iostream>
#include <numeric>

namespace weft::test {
namespace {

/// Gives the error of a float function in ULP, as errorInUlp does, with the same function of double as the reference.
/// A result of the wrong sign is infinitely wrong. The host would take hours over what this does in seconds.
Operation errorKernel(const Operation &tested, const std::string &name) {
  Operation operation = tested;
  operation.stored = "%verdict";
  operation.constants = R"(
    %top = OpConstant %f64 0x1p+128
    %bottom = OpConstant %f64 -0x1p+128
    %firstBinade = OpConstant %f64 0x1p-126
    %lastBinade = OpConstant %f64 0x1p+127
    %exponentMask = OpConstant %i64 0x7ff0000000000000
    %inverseBias = OpConstant %i64 0x8150000000000000
    %zero = OpConstant %f32 0
    %infinity = OpConstant %f32 0x1p+128)";
  operation.body += "\n%wideX = OpFConvert %f64 %x0\n%exact = OpExtInst %f64 %opencl " + name + R"( %wideX
    %wideY = OpFConvert %f64 %result
    %boundedY = OpExtInst %f64 %opencl fclamp %wideY %bottom %top
    %boundedExact = OpExtInst %f64 %opencl fclamp %exact %bottom %top
    %difference = OpFSub %f64 %boundedY %boundedExact
    %magnitude = OpExtInst %f64 %opencl fabs %exact
    %binade = OpExtInst %f64 %opencl fclamp %magnitude %firstBinade %lastBinade
    %binadeBits = OpBitcast %i64 %binade
    %exponent = OpBitwiseAnd %i64 %binadeBits %exponentMask
    %inverseUlpBits = OpISub %i64 %inverseBias %exponent
    %inverseUlp = OpBitcast %f64 %inverseUlpBits
    %wideError = OpFMul %f64 %difference %inverseUlp
    %signedError = OpFConvert %f32 %wideError
    %error = OpExtInst %f32 %opencl fabs %signedError
    %ySign = OpSignBitSet %bool %wideY
    %exactSign = OpSignBitSet %bool %exact
    %hasRightSign = OpLogicalEqual %bool %ySign %exactSign
    %errorOfNumbers = OpSelect %f32 %hasRightSign %error %infinity
    %yIsNan = OpIsNan %bool %result
    %exactIsNan = OpIsNan %bool %exact
    %errorIfYIsNan = OpSelect %f32 %exactIsNan %zero %infinity
    %errorIfYIsNumber = OpSelect %f32 %exactIsNan %infinity %errorOfNumbers
    %verdict = OpSelect %f32 %yIsNan %errorIfYIsNan %errorIfYIsNumber)";
  return operation;
}

/// The error that is reported is the host's own, from long double, at the worst argument that the kernel finds.
WorstError worstOfAllFloats(const MathFunction &function, const Operation &tested) {
  constexpr uint32_t chunk = 1 << 16;
  const Buffer errorBuffer(chunk * sizeof(float)), argumentBuffer(chunk * sizeof(float));
  const std::span errors = errorBuffer.as<float>();
  const std::span arguments = argumentBuffer.as<uint32_t>();
  Kernel kernel = errorKernel(tested, function.name).compile();
  kernel.setArguments(errorBuffer, argumentBuffer);

  Queue queue(1);
  float worst = 0;
  uint32_t worstArgument = 0;
  for (uint64_t first = 0; first < uint64_t(1) << 32; first += chunk) {
    std::iota(arguments.begin(), arguments.end(), static_cast<uint32_t>(first));
    queue.launch(kernel, {.global = {chunk}}).wait();
    unsigned worse = 0;
    for (const float error : errors) worse += error > worst;
    if (worse == 0) continue;
    const auto largest = std::ranges::max_element(errors);
    worst = *largest;
    worstArgument = arguments[largest - errors.begin()];
  }

  const Wide x = decode(f32, worstArgument), result = decode(f32, tested.run({{worstArgument}})[0][0]);
  const double confirmed = errorInUlp(f32, result, function.reference(x, 0));
  return {std::abs(confirmed - worst) < 0.001 ? confirmed : INFINITY, x, 0, result};
}

bool report(const std::string &title, const WorstError &worst, double bound) {
  std::cout << title << ": " << worst << (worst.ulp <= bound ? "\n" : ", over the bound\n") << std::flush;
  return worst.ulp <= bound;
}

bool reportOn(const MathFunction &function, bool isExhaustive) {
  constexpr size_t sampleSize = 1'000'000;
  const std::string name = function.name;
  const builtins::Accuracy &stated = *builtins::findAccuracy(name);
  const auto inFloat = [&](const Operation &operation, bool isStrict) {
    return isExhaustive ? worstOfAllFloats(function, operation)
                        : measureError(function, operation, sampleSize, isStrict);
  };
  bool isGood = report(name + " float", inFloat(function.operation(f32), true), stated.inFloat);
  if (stated.native != builtins::Accuracy::none)
    isGood &= report(name + " native", inFloat(function.operation(f32).withMaxError(8192), false), stated.native);
  if (!isExhaustive)
    isGood &= report(name + " double", measureError(function, function.operation(f64), sampleSize), stated.inDouble);
  return isGood;
}

} // namespace
} // namespace weft::test

int main(int count, char **words) try {
  using namespace weft::test;
  std::vector<std::string_view> names(words + 1, words + count);
  const bool isExhaustive = std::erase(names, "--exhaustive") != 0;
  bool isGood = true;
  for (const MathFunction &function : mathFunctions()) {
    const bool isWanted = names.empty() || std::ranges::count(names, function.name) != 0;
    if (isWanted && (!isExhaustive || function.second == MathFunction::Second::None))
      isGood &= reportOn(function, isExhaustive);
  }
  return isGood ? 0 : 1;
} catch (const std::exception &error) {
  std::cerr << error.what() << '\n';
  return 2;
}
