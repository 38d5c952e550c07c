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

/// A native function whose error is stated for a range of arguments, and as a share of the result or of 1.
struct Estimate {
  std::string name;
  std::string exact; ///< The instruction that gives the reference from `%wideX`.
  std::string least; ///< The magnitudes of the arguments, as literals.
  std::string most;
  std::string floor; ///< Smaller results count as this large.
  double bound;
};

const std::vector<Estimate> &estimates() {
  static const std::vector<Estimate> all = {
      {"cos", "OpExtInst %f64 %opencl cos %wideX", "0", "10000", "1", 1e-5},
      {"recip", "OpFDiv %f64 %one %wideX", "0x1p-126", "0x1p+126", "0", 0x1p-14},
      {"rsqrt", "OpExtInst %f64 %opencl rsqrt %wideX", "0x1p-126", "0x1.fffffep+127", "0", 0x1p-14},
      {"sin", "OpExtInst %f64 %opencl sin %wideX", "0", "10000", "1", 1e-5},
      {"tan", "OpExtInst %f64 %opencl tan %wideX", "0", "1.5", "1", 1e-5}};
  return all;
}

Operation errorKernel(const Estimate &estimate) {
  Operation operation = Operation::extended("native_" + estimate.name, {f32}, {f32});
  operation.stored = "%verdict";
  operation.constants = "\n%least = OpConstant %f32 " + estimate.least + "\n%most = OpConstant %f32 " + estimate.most +
                        "\n%floor = OpConstant %f64 " + estimate.floor + R"(
    %one = OpConstant %f64 1
    %zero = OpConstant %f32 0
    %infinity = OpConstant %f32 0x1p+128)";
  operation.body += R"(
    %size = OpExtInst %f32 %opencl fabs %x0
    %nearest = OpExtInst %f32 %opencl fclamp %size %least %most
    %boundedX = OpExtInst %f32 %opencl copysign %nearest %x0
    %wideX = OpFConvert %f64 %boundedX
    %exact = )" + estimate.exact +
                    R"(
    %wideY = OpFConvert %f64 %result
    %difference = OpFSub %f64 %wideY %exact
    %magnitude = OpExtInst %f64 %opencl fabs %exact
    %unit = OpExtInst %f64 %opencl fmax %magnitude %floor
    %wideError = OpFDiv %f64 %difference %unit
    %signedError = OpFConvert %f32 %wideError
    %errorOrNan = OpExtInst %f32 %opencl fabs %signedError
    %error = OpExtInst %f32 %opencl fmin %errorOrNan %infinity
    %inRange = OpFOrdEqual %bool %size %nearest
    %exactIsNumber = OpOrdered %bool %exact %exact
    %counts = OpLogicalAnd %bool %inRange %exactIsNumber
    %verdict = OpSelect %f32 %counts %error %zero)";
  return operation;
}

/// The largest result of the operation, and the bits of the float that gives it.
std::pair<float, uint32_t> maximize(const Operation &error) {
  constexpr uint32_t chunk = 1 << 16;
  const Buffer errorBuffer(chunk * sizeof(float)), argumentBuffer(chunk * sizeof(float));
  const std::span errors = errorBuffer.as<float>();
  const std::span arguments = argumentBuffer.as<uint32_t>();
  Kernel kernel = error.compile();
  kernel.setArguments(errorBuffer, argumentBuffer);

  Queue queue(1);
  float worst = 0;
  uint32_t worstArgument = 0;
  for (uint64_t first = 0; first < uint64_t(1) << 32; first += chunk) {
    std::ranges::iota(arguments, static_cast<uint32_t>(first));
    queue.launch(kernel, {.global = {chunk}}).wait();
    unsigned worse = 0;
    for (const float error : errors) worse += error > worst;
    if (worse == 0) continue;
    const auto largest = std::ranges::max_element(errors);
    worst = *largest;
    worstArgument = arguments[largest - errors.begin()];
  }
  return {worst, worstArgument};
}

/// The error that is reported is the host's own, from long double, at the worst argument that the kernel finds.
WorstError worstOfAllFloats(const MathFunction &function, const Operation &tested) {
  const auto [worst, worstArgument] = maximize(errorKernel(tested, function.name));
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

bool reportOn(const Estimate &estimate) {
  const auto [worst, argument] = maximize(errorKernel(estimate));
  std::cout << "native_" << estimate.name << ": " << worst << " at " << std::bit_cast<float>(argument)
            << (worst <= estimate.bound ? "\n" : ", over the bound\n") << std::flush;
  return worst <= estimate.bound;
}

} // namespace
} // namespace weft::test

int main(int count, char **words) try {
  using namespace weft::test;
  std::vector<std::string_view> names(words + 1, words + count);
  const bool isExhaustive = std::erase(names, "--exhaustive") != 0;
  bool isGood = true;
  const auto isWanted = [&](const std::string &name) { return names.empty() || std::ranges::contains(names, name); };
  for (const Estimate &estimate : estimates())
    if (isExhaustive && isWanted("native_" + estimate.name)) isGood &= reportOn(estimate);
  for (const MathFunction &function : mathFunctions()) {
    if (isWanted(function.name) && (!isExhaustive || function.second == MathFunction::Second::None))
      isGood &= reportOn(function, isExhaustive);
  }
  return isGood ? 0 : 1;
} catch (const std::exception &error) {
  std::cerr << error.what() << '\n';
  return 2;
}
