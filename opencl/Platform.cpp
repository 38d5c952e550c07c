#include "opencl/Platform.h"

#include "opencl/Answer.h"

namespace weft::opencl {
namespace {

/// Those that add no function or type to the kernel language.
constexpr abi::Versioned hostExtensions[] = {
    {"cl_intel_devicelib_assert"},
    {"cl_intel_global_variable_access"},
    {"cl_intel_spirv_subgroups"},
    {"cl_intel_unified_shared_memory"},
    {"cl_khr_command_buffer", 0, 9, 7},
    {"cl_khr_create_command_queue"},
    {"cl_khr_device_uuid"},
    {"cl_khr_expect_assume"},
    {"cl_khr_extended_versioning"},
    {"cl_khr_icd"},
    {"cl_khr_il_program"},
    {"cl_khr_image2d_from_buffer"},
    {"cl_khr_spirv_linkonce_odr"},
    {"cl_khr_spirv_no_integer_wrap_decoration"},
    {"cl_khr_spirv_queries"},
    {"cl_khr_suggested_local_work_size"},
};

void getPlatformIds(cl_uint capacity, cl_platform_id *platforms, cl_uint *count) {
  require(platforms ? capacity != 0 : count != nullptr, CL_INVALID_VALUE, "there is nowhere to put the answer");
  if (platforms) *platforms = Platform::get().handle();
  if (count) *count = 1;
}

void getPlatformInfo(cl_platform_id platform, cl_platform_info query, size_t capacity, void *place, size_t *size) {
  if (platform) Platform::from(platform);
  const Answer answer{capacity, place, size};
  switch (query) {
  case CL_PLATFORM_PROFILE: return answer.text("FULL_PROFILE");
  case CL_PLATFORM_VERSION: return answer.text(versionText);
  case CL_PLATFORM_NUMERIC_VERSION: return answer.value<cl_version>(openClVersion);
  case CL_PLATFORM_NAME:
  case CL_PLATFORM_VENDOR: return answer.text("Weft");
  case CL_PLATFORM_EXTENSIONS: return answer.text(namesOf(extensions()));
  case CL_PLATFORM_EXTENSIONS_WITH_VERSION: return answer.list<cl_name_version>(extensions());
  case CL_PLATFORM_HOST_TIMER_RESOLUTION: return answer.value<cl_ulong>(1);
  case CL_PLATFORM_ICD_SUFFIX_KHR: return answer.text("WEFT");
  default: Answer::unknown(query);
  }
}

/// The compiler is part of the library.
void unloadPlatformCompiler(cl_platform_id platform) { Platform::from(platform); }

} // namespace

Platform &Platform::get() {
  static auto *const platform = new Platform();
  return *platform;
}

std::vector<cl_name_version> describe(std::span<const abi::Versioned> table) {
  std::vector<cl_name_version> list;
  for (const auto &[name, majorVersion, minorVersion, patchVersion] : table) {
    list.push_back({CL_MAKE_VERSION(majorVersion, minorVersion, patchVersion), {}});
    name.copy(list.back().name, CL_NAME_VERSION_MAX_NAME_SIZE - 1);
  }
  return list;
}

std::vector<cl_name_version> extensions() {
  std::vector<cl_name_version> list = describe(abi::kernelExtensions);
  std::ranges::copy(describe(hostExtensions), std::back_inserter(list));
  return list;
}

std::string namesOf(const std::vector<cl_name_version> &list) {
  std::string names;
  for (const cl_name_version &each : list) names.append(names.empty() ? "" : " ").append(each.name);
  return names;
}

void addPlatformEntries(cl_icd_dispatch &table) {
  WEFT_SERVE(table, clGetPlatformIDs, getPlatformIds);
  WEFT_SERVE(table, clGetPlatformInfo, getPlatformInfo);
  WEFT_SERVE(table, clUnloadPlatformCompiler, unloadPlatformCompiler);
}

} // namespace weft::opencl
