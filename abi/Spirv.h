#pragma once

#include <cstdint>
#include <string_view>

/// What SPIR-V modules may use. The device reports it, and the tests hold the reader to it.
namespace weft::abi {

inline constexpr unsigned newestSpirvMinorVersion = 6;

/// Whether the bytes start with the magic number, in either order.
constexpr bool isSpirvBinary(std::string_view bytes) {
  return bytes.starts_with("\x03\x02\x23\x07") || bytes.starts_with("\x07\x23\x02\x03");
}

inline constexpr const char *spirvInstructionSets[] = {"OpenCL.std", "OpenCL.DebugInfo.100"};

inline constexpr const char *spirvExtensions[] = {
    "SPV_EXT_relaxed_printf_string_address_space",
    "SPV_EXT_shader_atomic_float16_add",
    "SPV_EXT_shader_atomic_float_add",
    "SPV_EXT_shader_atomic_float_min_max",
    "SPV_INTEL_bfloat16_conversion",
    "SPV_INTEL_fp_fast_math_mode",
    "SPV_INTEL_fp_max_error",
    "SPV_INTEL_function_pointers",
    "SPV_INTEL_long_composites",
    "SPV_INTEL_memory_access_aliasing",
    "SPV_INTEL_optnone",
    "SPV_INTEL_subgroups",
    "SPV_INTEL_unstructured_loop_controls",
    "SPV_INTEL_usm_storage_classes",
    "SPV_INTEL_variable_length_array",
    "SPV_KHR_bit_instructions",
    "SPV_KHR_expect_assume",
    "SPV_KHR_float_controls",
    "SPV_KHR_integer_dot_product",
    "SPV_KHR_linkonce_odr",
    "SPV_KHR_no_integer_wrap_decoration",
    "SPV_KHR_non_semantic_info",
    "SPV_KHR_subgroup_rotate",
    "SPV_KHR_uniform_group_instructions",
    "SPV_KHR_untyped_pointers",
};

struct SpirvCapability {
  const char *name;
  uint32_t value;
};

inline constexpr SpirvCapability spirvCapabilities[] = {
    {"Addresses", 4},
    {"Linkage", 5},
    {"Kernel", 6},
    {"Vector16", 7},
    {"Float16Buffer", 8},
    {"Float16", 9},
    {"Float64", 10},
    {"Int64", 11},
    {"Int64Atomics", 12},
    {"ImageBasic", 13},
    {"ImageReadWrite", 14},
    {"Groups", 18},
    {"LiteralSampler", 20},
    {"Int16", 22},
    {"GenericPointer", 38},
    {"Int8", 39},
    {"Sampled1D", 43},
    {"Image1D", 44},
    {"SampledBuffer", 46},
    {"ImageBuffer", 47},
    {"SubgroupDispatch", 58},
    {"GroupNonUniform", 61},
    {"GroupNonUniformVote", 62},
    {"GroupNonUniformArithmetic", 63},
    {"GroupNonUniformBallot", 64},
    {"GroupNonUniformShuffle", 65},
    {"GroupNonUniformShuffleRelative", 66},
    {"GroupNonUniformClustered", 67},
    {"UniformDecoration", 71},
    {"DenormPreserve", 4464},
    {"DenormFlushToZero", 4465},
    {"SignedZeroInfNanPreserve", 4466},
    {"RoundingModeRTE", 4467},
    {"RoundingModeRTZ", 4468},
    {"UntypedPointersKHR", 4473},
    {"SubgroupShuffleINTEL", 5568},
    {"SubgroupBufferBlockIOINTEL", 5569},
    {"SubgroupImageBlockIOINTEL", 5570},
    {"FunctionPointersINTEL", 5603},
    {"IndirectReferencesINTEL", 5604},
    {"AtomicFloat32MinMaxEXT", 5612},
    {"AtomicFloat64MinMaxEXT", 5613},
    {"AtomicFloat16MinMaxEXT", 5616},
    {"ExpectAssumeKHR", 5629},
    {"VariableLengthArrayINTEL", 5817},
    {"FPFastMathModeINTEL", 5837},
    {"UnstructuredLoopControlsINTEL", 5886},
    {"MemoryAccessAliasingINTEL", 5910},
    {"USMStorageClassesINTEL", 5935},
    {"DotProductInput4x8Bit", 6017},
    {"DotProductInput4x8BitPacked", 6018},
    {"DotProduct", 6019},
    {"BitInstructions", 6025},
    {"GroupNonUniformRotateKHR", 6026},
    {"AtomicFloat32AddEXT", 6033},
    {"AtomicFloat64AddEXT", 6034},
    {"LongConstantCompositeINTEL", 6089},
    {"OptNoneINTEL", 6094},
    {"AtomicFloat16AddEXT", 6095},
    {"BFloat16ConversionINTEL", 6115},
    {"FPMaxErrorINTEL", 6169},
    {"UntypedVariableLengthArrayINTEL", 6243},
    {"GroupUniformArithmeticKHR", 6400},
};

} // namespace weft::abi
