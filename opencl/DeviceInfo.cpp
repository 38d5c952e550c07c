// What a device says of itself.

#include "abi/Spirv.h"
#include "opencl/Answer.h"
#include "opencl/Device.h"
#include "opencl/NewerHeaders.h"
#include "opencl/Platform.h"
#include "runtime/Program.h"
#include "runtime/Resources.h"
#include "support/Printf.h"

#include <unistd.h>

namespace weft::opencl {
namespace {

/// Kernels may use more, but programs size their tiles by this, and tiles should fit in a core's own cache.
constexpr cl_ulong advertisedLocalBytes = cl_ulong(256) << 10;

constexpr size_t advertisedVariableBytes = size_t(16) << 20;

constexpr cl_device_fp_config floatingPoint =
    CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST | CL_FP_ROUND_TO_ZERO | CL_FP_ROUND_TO_INF | CL_FP_FMA;

constexpr cl_device_atomic_capabilities atomics = CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_ORDER_ACQ_REL |
                                                  CL_DEVICE_ATOMIC_ORDER_SEQ_CST | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP |
                                                  CL_DEVICE_ATOMIC_SCOPE_DEVICE | CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES;

constexpr cl_bitfield floatAtomics = CL_DEVICE_GLOBAL_FP_ATOMIC_LOAD_STORE_EXT | CL_DEVICE_GLOBAL_FP_ATOMIC_ADD_EXT |
                                     CL_DEVICE_GLOBAL_FP_ATOMIC_MIN_MAX_EXT | CL_DEVICE_LOCAL_FP_ATOMIC_LOAD_STORE_EXT |
                                     CL_DEVICE_LOCAL_FP_ATOMIC_ADD_EXT | CL_DEVICE_LOCAL_FP_ATOMIC_MIN_MAX_EXT;

constexpr cl_device_svm_capabilities virtualMemory = CL_DEVICE_SVM_COARSE_GRAIN_BUFFER |
                                                     CL_DEVICE_SVM_FINE_GRAIN_BUFFER | CL_DEVICE_SVM_FINE_GRAIN_SYSTEM |
                                                     CL_DEVICE_SVM_ATOMICS;

constexpr cl_bitfield unifiedMemory =
    CL_UNIFIED_SHARED_MEMORY_ACCESS_INTEL | CL_UNIFIED_SHARED_MEMORY_ATOMIC_ACCESS_INTEL |
    CL_UNIFIED_SHARED_MEMORY_CONCURRENT_ACCESS_INTEL | CL_UNIFIED_SHARED_MEMORY_CONCURRENT_ATOMIC_ACCESS_INTEL;

/// Arguments have no limits by kind, so each kind is given as many as fit in the advertised block.
constexpr size_t advertisedArgumentBytes = 4096;
constexpr cl_uint advertisedArguments = advertisedArgumentBytes / sizeof(void *);

cl_ulong systemValue(int name) { return std::max(sysconf(name), 0L); }

using Uuid = std::array<uint64_t, CL_UUID_SIZE_KHR / 8>;

/// The same in every process.
Uuid uuidOf(const std::string &name) {
  const std::hash<std::string> hash;
  return {hash("Weft"), hash(name)};
}

std::vector<cl_name_version> intermediateLanguages() {
  std::vector<cl_name_version> list;
  for (unsigned minor = 0; minor <= abi::newestSpirvMinorVersion; ++minor)
    list.push_back({CL_MAKE_VERSION(1U, minor, 0U), "SPIR-V"});
  return list;
}

std::string intermediateLanguageNames() {
  std::string names = "SPIR-V_1.0";
  for (unsigned minor = 1; minor <= abi::newestSpirvMinorVersion; ++minor)
    names += " SPIR-V_1." + std::to_string(minor);
  return names;
}

std::vector<cl_uint> spirvCapabilities() {
  std::vector<cl_uint> values(std::size(abi::spirvCapabilities));
  std::ranges::transform(abi::spirvCapabilities, values.begin(), &abi::SpirvCapability::value);
  return values;
}

/// The features that the device lacks, whose queries all give zero or nothing.
void answerAbsent(cl_device_info query, const Answer &answer) {
  switch (query) {
  // A cl_bool is a cl_uint.
  case CL_DEVICE_ERROR_CORRECTION_SUPPORT:
  case CL_DEVICE_PIPE_SUPPORT:
  case CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS:
  case CL_DEVICE_VENDOR_ID:
  case CL_DEVICE_MAX_PIPE_ARGS:
  case CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS:
  case CL_DEVICE_PIPE_MAX_PACKET_SIZE:
  case CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE:
  case CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE:
  case CL_DEVICE_MAX_ON_DEVICE_QUEUES:
  case CL_DEVICE_MAX_ON_DEVICE_EVENTS:
  case CL_DEVICE_LUID_VALID_KHR:
  case CL_DEVICE_NODE_MASK_KHR: return answer.value<cl_uint>(0);
  case CL_DEVICE_LUID_KHR: return answer.value<std::array<cl_uchar, CL_LUID_SIZE_KHR>>({});
  case CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES:
  case CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES:
  case CL_DEVICE_PARTITION_AFFINITY_DOMAIN: return answer.value<cl_bitfield>(0);
  case CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION: return answer.bytes({});
  case CL_DEVICE_BUILT_IN_KERNELS: return answer.text("");
  default: Answer::unknown(query);
  }
}

void answerImages(cl_device_info query, const Answer &answer) {
  switch (query) {
  case CL_DEVICE_IMAGE_SUPPORT: return answer.value<cl_bool>(CL_TRUE);
  case CL_DEVICE_MAX_READ_IMAGE_ARGS:
  case CL_DEVICE_MAX_WRITE_IMAGE_ARGS:
  case CL_DEVICE_MAX_SAMPLERS: return answer.value<cl_uint>(advertisedArguments);
  // The least that OpenCL allows, since a kernel that reads and writes hundreds takes too long to compile.
  case CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS: return answer.value<cl_uint>(64);
  case CL_DEVICE_IMAGE_PITCH_ALIGNMENT:
  case CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT: return answer.value<cl_uint>(1);
  case CL_DEVICE_IMAGE2D_MAX_WIDTH:
  case CL_DEVICE_IMAGE2D_MAX_HEIGHT: return answer.value<size_t>(Device::largestImage2d);
  case CL_DEVICE_IMAGE3D_MAX_WIDTH:
  case CL_DEVICE_IMAGE3D_MAX_HEIGHT:
  case CL_DEVICE_IMAGE3D_MAX_DEPTH: return answer.value<size_t>(Device::largestImage3d);
  case CL_DEVICE_IMAGE_MAX_BUFFER_SIZE: return answer.value<size_t>(Device::largestImageBuffer());
  case CL_DEVICE_IMAGE_MAX_ARRAY_SIZE: return answer.value<size_t>(Device::largestImageArray);
  default: answerAbsent(query, answer);
  }
}

void answerArithmetic(cl_device_info query, const Answer &answer) {
  switch (query) {
  // Vectors are made from work-items, so kernels need none of their own. Programs choose their types by either query.
  case CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR:
  case CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT:
  case CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT:
  case CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG:
  case CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF:
  case CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT:
  case CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE:
  case CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR:
  case CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT:
  case CL_DEVICE_NATIVE_VECTOR_WIDTH_INT:
  case CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF:
  case CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT:
  case CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG:
  case CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE: return answer.value<cl_uint>(1);
  case CL_DEVICE_SINGLE_FP_CONFIG:
  case CL_DEVICE_DOUBLE_FP_CONFIG:
  case CL_DEVICE_HALF_FP_CONFIG: return answer.value<cl_device_fp_config>(floatingPoint);
  case CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR:
    return answer.value<cl_device_integer_dot_product_capabilities_khr>(
        CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_KHR | CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_PACKED_KHR);
  case CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT_KHR:
  case CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_4x8BIT_PACKED_KHR:
    return answer.value<cl_device_integer_dot_product_acceleration_properties_khr>({});
  default: answerImages(query, answer);
  }
}

void answerExecution(cl_device_info query, const Answer &answer) {
  switch (query) {
  case CL_DEVICE_MAX_CLOCK_FREQUENCY: return answer.value<cl_uint>(runtime::clockMegahertz());
  case CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS: return answer.value<cl_uint>(3);
  case CL_DEVICE_MAX_WORK_ITEM_SIZES: return answer.list<size_t>(std::vector<size_t>(3, abi::maxGroupSize));
  case CL_DEVICE_MAX_WORK_GROUP_SIZE: return answer.value<size_t>(abi::maxGroupSize);
  case CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE: return answer.value<size_t>(Device::preferredGroupMultiple);
  case CL_DEVICE_MAX_NUM_SUB_GROUPS: return answer.value<cl_uint>(abi::maxGroupSize / Device::subGroupSizes.front());
  case CL_DEVICE_SUB_GROUP_SIZES_INTEL: return answer.bytes(std::as_bytes(std::span(Device::subGroupSizes)));
  case CL_DEVICE_EXECUTION_CAPABILITIES:
    return answer.value<cl_device_exec_capabilities>(CL_EXEC_KERNEL | CL_EXEC_NATIVE_KERNEL);
  case CL_DEVICE_COMMAND_BUFFER_CAPABILITIES_KHR:
    return answer.value<cl_bitfield>(CL_COMMAND_BUFFER_CAPABILITY_KERNEL_PRINTF_KHR |
                                     CL_COMMAND_BUFFER_CAPABILITY_SIMULTANEOUS_USE_KHR);
  case CL_DEVICE_COMMAND_BUFFER_REQUIRED_QUEUE_PROPERTIES_KHR: return answer.value<cl_command_queue_properties>(0);
  case CL_DEVICE_COMMAND_BUFFER_SUPPORTED_QUEUE_PROPERTIES_KHR:
  case CL_DEVICE_QUEUE_ON_HOST_PROPERTIES: return answer.value<cl_command_queue_properties>(Device::queueProperties);
  case CL_DEVICE_PROFILING_TIMER_RESOLUTION: return answer.value<size_t>(1);
  case CL_DEVICE_PRINTF_BUFFER_SIZE: return answer.value<size_t>(PrintfBuffer::capacity);
  case CL_DEVICE_MAX_PARAMETER_SIZE: return answer.value<size_t>(advertisedArgumentBytes);
  case CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT:
  case CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT:
  case CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT:
  case CL_DEVICE_PREFERRED_INTEROP_USER_SYNC: return answer.value<cl_bool>(CL_TRUE);
  default: answerArithmetic(query, answer);
  }
}

void answerMemory(cl_device_info query, const Answer &answer) {
  switch (query) {
  case CL_DEVICE_ADDRESS_BITS: return answer.value<cl_uint>(64);
  case CL_DEVICE_ENDIAN_LITTLE:
  case CL_DEVICE_HOST_UNIFIED_MEMORY: return answer.value<cl_bool>(CL_TRUE);
  case CL_DEVICE_GLOBAL_MEM_SIZE: return answer.value<cl_ulong>(runtime::memoryBytes());
  case CL_DEVICE_MAX_MEM_ALLOC_SIZE:
  case CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE: return answer.value<cl_ulong>(Device::largestAllocation());
  case CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE:
  case CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE: return answer.value<size_t>(advertisedVariableBytes);
  case CL_DEVICE_MAX_CONSTANT_ARGS: return answer.value<cl_uint>(advertisedArguments);
  case CL_DEVICE_MEM_BASE_ADDR_ALIGN: return answer.value<cl_uint>(8 * abi::maxAlignment);
  case CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE: return answer.value<cl_uint>(abi::maxAlignment);
  case CL_DEVICE_GLOBAL_MEM_CACHE_TYPE: return answer.value<cl_device_mem_cache_type>(CL_READ_WRITE_CACHE);
  case CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE: return answer.value<cl_uint>(systemValue(_SC_LEVEL1_DCACHE_LINESIZE));
  case CL_DEVICE_GLOBAL_MEM_CACHE_SIZE: return answer.value<cl_ulong>(systemValue(_SC_LEVEL3_CACHE_SIZE));
  case CL_DEVICE_LOCAL_MEM_TYPE: return answer.value<cl_device_local_mem_type>(CL_GLOBAL);
  case CL_DEVICE_LOCAL_MEM_SIZE: return answer.value<cl_ulong>(advertisedLocalBytes);
  case CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES: return answer.value<cl_device_atomic_capabilities>(atomics);
  case CL_DEVICE_ATOMIC_FENCE_CAPABILITIES:
    return answer.value<cl_device_atomic_capabilities>(atomics | CL_DEVICE_ATOMIC_SCOPE_WORK_ITEM);
  case CL_DEVICE_HALF_FP_ATOMIC_CAPABILITIES_EXT:
  case CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT:
  case CL_DEVICE_DOUBLE_FP_ATOMIC_CAPABILITIES_EXT: return answer.value<cl_bitfield>(floatAtomics);
  case CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT:
  case CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT:
  case CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT: return answer.value<cl_uint>(0); // That of the type.
  case CL_DEVICE_SVM_CAPABILITIES: return answer.value<cl_device_svm_capabilities>(virtualMemory);
  case CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL:
  case CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL:
  case CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL:
  case CL_DEVICE_CROSS_DEVICE_SHARED_MEM_CAPABILITIES_INTEL:
  case CL_DEVICE_SHARED_SYSTEM_MEM_CAPABILITIES_INTEL: return answer.value<cl_bitfield>(unifiedMemory);
  default: answerExecution(query, answer);
  }
}

void answerPartition(const Device &device, cl_device_info query, const Answer &answer) {
  using Properties = cl_device_partition_property;
  switch (query) {
  case CL_DEVICE_REFERENCE_COUNT: return answer.value<cl_uint>(device.parent ? device.referenceCount() : 1);
  case CL_DEVICE_PARENT_DEVICE: return answer.value<cl_device_id>(device.parent ? device.parent->handle() : nullptr);
  case CL_DEVICE_MAX_COMPUTE_UNITS:
  case CL_DEVICE_PARTITION_MAX_SUB_DEVICES: return answer.value<cl_uint>(device.computeUnits());
  case CL_DEVICE_PARTITION_PROPERTIES:
    return answer.list<Properties>({CL_DEVICE_PARTITION_EQUALLY, CL_DEVICE_PARTITION_BY_COUNTS});
  case CL_DEVICE_PARTITION_TYPE: return answer.list<Properties>(device.partition);
  default: answerMemory(query, answer);
  }
}

void getDeviceInfo(cl_device_id handle, cl_device_info query, size_t capacity, void *place, size_t *size) {
  const Device &device = Device::from(handle);
  const Answer answer{capacity, place, size};
  switch (query) {
  case CL_DEVICE_TYPE: return answer.value<cl_device_type>(CL_DEVICE_TYPE_CPU);
  case CL_DEVICE_PLATFORM: return answer.value<cl_platform_id>(Platform::get().handle());
  case CL_DEVICE_NAME: return answer.text("Weft on " + jit::hostInfo().name);
  case CL_DEVICE_UUID_KHR: return answer.value<Uuid>(uuidOf(jit::hostInfo().name));
  case CL_DRIVER_UUID_KHR: return answer.value<Uuid>(uuidOf(WEFT_VERSION));
  case CL_DEVICE_VENDOR: return answer.text("Weft");
  case CL_DEVICE_PROFILE: return answer.text("FULL_PROFILE");
  case CL_DRIVER_VERSION: return answer.text(WEFT_VERSION);
  case CL_DEVICE_VERSION: return answer.text(versionText);
  case CL_DEVICE_NUMERIC_VERSION: return answer.value<cl_version>(openClVersion);
  case CL_DEVICE_OPENCL_C_VERSION: return answer.text("OpenCL C 1.2 Weft"); // The newest with no optional features.
  case CL_DEVICE_OPENCL_C_NUMERIC_VERSION_KHR: return answer.value<cl_version>(CL_MAKE_VERSION(1, 2, 0));
  case CL_DEVICE_OPENCL_C_ALL_VERSIONS: return answer.list<cl_name_version>(describe(abi::openClCVersions));
  case CL_DEVICE_OPENCL_C_FEATURES: return answer.list<cl_name_version>(describe(abi::openClCFeatures));
  case CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED: return answer.text("v0000-01-01-00");
  case CL_DEVICE_EXTENSIONS: return answer.text(namesOf(extensions()));
  case CL_DEVICE_EXTENSIONS_WITH_VERSION: return answer.list<cl_name_version>(extensions());
  case CL_DEVICE_IL_VERSION: return answer.text(intermediateLanguageNames());
  case CL_DEVICE_ILS_WITH_VERSION: return answer.list<cl_name_version>(intermediateLanguages());
  case CL_DEVICE_SPIRV_EXTENDED_INSTRUCTION_SETS_KHR:
    return answer.bytes(std::as_bytes(std::span(abi::spirvInstructionSets)));
  case CL_DEVICE_SPIRV_EXTENSIONS_KHR: return answer.bytes(std::as_bytes(std::span(abi::spirvExtensions)));
  case CL_DEVICE_SPIRV_CAPABILITIES_KHR: return answer.list<cl_uint>(spirvCapabilities());
  case CL_DEVICE_AVAILABLE:
  case CL_DEVICE_LINKER_AVAILABLE:
  case CL_DEVICE_COMPILER_AVAILABLE: return answer.value<cl_bool>(CL_TRUE);
  default: answerPartition(device, query, answer);
  }
}

} // namespace

void addDeviceInfoEntries(cl_icd_dispatch &table) { WEFT_SERVE(table, clGetDeviceInfo, getDeviceInfo); }

} // namespace weft::opencl
