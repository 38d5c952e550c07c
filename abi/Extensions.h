#pragma once

#include <string_view>

/// What kernels may use. The OpenCL C front end defines a macro for each name here, and the device reports them.
namespace weft::abi {

/// An extension, a feature or a language, with its version.
struct Versioned {
  std::string_view name;
  unsigned majorVersion = 1;
  unsigned minorVersion = 0;
  unsigned patchVersion = 0;
};

/// Those that add to the kernel language. Extensions of the host API alone are the driver's.
inline constexpr Versioned kernelExtensions[] = {
    {"cl_ext_float_atomics"},
    {"cl_intel_bfloat16_conversions"},
    {"cl_intel_required_subgroup_size"},
    {"cl_intel_subgroups"},
    {"cl_intel_subgroups_char"},
    {"cl_intel_subgroups_long"},
    {"cl_intel_subgroups_short"},
    {"cl_khr_3d_image_writes"},
    {"cl_khr_byte_addressable_store"},
    {"cl_khr_depth_images"},
    {"cl_khr_extended_bit_ops"},
    {"cl_khr_fp16"},
    {"cl_khr_fp64"},
    {"cl_khr_global_int32_base_atomics"},
    {"cl_khr_global_int32_extended_atomics"},
    {"cl_khr_int64_base_atomics"},
    {"cl_khr_int64_extended_atomics"},
    {"cl_khr_integer_dot_product", 2},
    {"cl_khr_local_int32_base_atomics"},
    {"cl_khr_local_int32_extended_atomics"},
    {"cl_khr_subgroup_ballot"},
    {"cl_khr_subgroup_clustered_reduce"},
    {"cl_khr_subgroup_extended_types"},
    {"cl_khr_subgroup_non_uniform_arithmetic"},
    {"cl_khr_subgroup_non_uniform_vote"},
    {"cl_khr_subgroup_rotate"},
    {"cl_khr_subgroup_shuffle"},
    {"cl_khr_subgroup_shuffle_relative"},
};

/// The optional features of OpenCL C 3.0.
inline constexpr Versioned openClCFeatures[] = {
    {"__opencl_c_3d_image_writes", 3},
    {"__opencl_c_atomic_order_acq_rel", 3},
    {"__opencl_c_atomic_order_seq_cst", 3},
    {"__opencl_c_atomic_scope_all_devices", 3},
    {"__opencl_c_atomic_scope_device", 3},
    {"__opencl_c_ext_fp16_global_atomic_add", 3},
    {"__opencl_c_ext_fp16_global_atomic_load_store", 3},
    {"__opencl_c_ext_fp16_global_atomic_min_max", 3},
    {"__opencl_c_ext_fp16_local_atomic_add", 3},
    {"__opencl_c_ext_fp16_local_atomic_load_store", 3},
    {"__opencl_c_ext_fp16_local_atomic_min_max", 3},
    {"__opencl_c_ext_fp32_global_atomic_add", 3},
    {"__opencl_c_ext_fp32_global_atomic_min_max", 3},
    {"__opencl_c_ext_fp32_local_atomic_add", 3},
    {"__opencl_c_ext_fp32_local_atomic_min_max", 3},
    {"__opencl_c_ext_fp64_global_atomic_add", 3},
    {"__opencl_c_ext_fp64_global_atomic_min_max", 3},
    {"__opencl_c_ext_fp64_local_atomic_add", 3},
    {"__opencl_c_ext_fp64_local_atomic_min_max", 3},
    {"__opencl_c_fp64", 3},
    {"__opencl_c_generic_address_space", 3},
    {"__opencl_c_images", 3},
    {"__opencl_c_int64", 3},
    {"__opencl_c_integer_dot_product_input_4x8bit", 3},
    {"__opencl_c_integer_dot_product_input_4x8bit_packed", 3},
    {"__opencl_c_program_scope_global_variables", 3},
    {"__opencl_c_read_write_images", 3},
    {"__opencl_c_subgroups", 3},
    {"__opencl_c_work_group_collective_functions", 3},
};

/// OpenCL C 2.0 compiles too, but is not complete without pipes and device-side enqueue.
inline constexpr Versioned openClCVersions[] = {
    {"OpenCL C", 1, 0}, {"OpenCL C", 1, 1}, {"OpenCL C", 1, 2}, {"OpenCL C", 3, 0}};

} // namespace weft::abi
