// RUN: spirv-run %s 4xi32 --global 1 --expect out=120,8,1,0
// RUN: spirv-run %s 4xi32 --global 1 --build-options=-cl-std=CL1.0 --expect out=100,8,1,0
// RUN: spirv-run %s 4xi32 --global 1 --build-options "-cl-std=CL1.1 -w -g" --expect out=110,8,1,0
// RUN: spirv-run %s 4xi32 --global 1 --build-options "-cl-std=CL2.0 -cl-fast-relaxed-math" --expect out=200,8,1,1
// RUN: spirv-run %s 4xi32 --global 1 --build-options "-cl-std=CL3.0 -cl-single-precision-constant" \
// RUN:   --expect out=300,4,1,0
// RUN: spirv-run %s 4xi32 --global 1 --build-options '-D VALUE="2 + 3"' --expect out=120,8,5,0
// RUN: spirv-run %s 4xi32 --global 1 --build-options "-DVALUE='a'" --expect out=120,8,97,0
// RUN: spirv-run %s 4xi32 --global 1 --build-options '-DVALUE=sizeof(\"ab\")' --expect out=120,8,3,0
// RUN: spirv-run %s 4xi32 --global 1 --expect out=120,8,1,0 --build-options "-cl-opt-disable -cl-strict-aliasing \
// RUN:   -cl-denorms-are-zero -cl-fp32-correctly-rounded-divide-sqrt -cl-kernel-arg-info -cl-mad-enable -Werror \
// RUN:   -cl-no-signed-zeros -cl-unsafe-math-optimizations -cl-finite-math-only -cl-uniform-work-group-size \
// RUN:   -cl-no-subgroup-ifp"

// RUN: %exits 2 spirv-run inspect %s --build-options=-fplugin=x | grep "'-fplugin=x' is not an option of the compiler"
// RUN: %exits 2 spirv-run inspect %s --build-options=-create-library | grep "not an option of the compiler"
// RUN: %exits 2 spirv-run inspect %s --build-options=-I | grep "needs a value"
// RUN: %exits 2 spirv-run inspect %s --build-options '-DVALUE="1' | grep "has no end"

#if !defined(cl_khr_fp16) || __OPENCL_VERSION__ != 300 || !__IMAGE_SUPPORT__
#error a supported feature has no macro
#endif
#if defined(cl_khr_mipmap_image) || defined(cl_amd_media_ops)
#error an unsupported feature has a macro
#endif

#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#ifndef VALUE
#define VALUE 1
#endif

kernel void run(global int *out) {
  out[0] = __OPENCL_C_VERSION__;
  out[1] = sizeof(1.0);
  out[2] = VALUE;
#ifdef __FAST_RELAXED_MATH__
  out[3] = 1;
#endif
}
