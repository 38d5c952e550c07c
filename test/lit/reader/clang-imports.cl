// Clang 22 leaves these functions as imports. The execution tests have the atomics.
// RUN: %clang-spirv -O2 %s -o %t.spv
// RUN: weft-read %t.spv | FileCheck %s

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void imports(global half4 *texels, global int *out, read_only image2d_t image, sampler_t sampler) {
  // CHECK: call void @__spirv_MemoryBarrier.i32(i32 2, i32 258)
  // CHECK: call void @__spirv_MemoryBarrier.i32(i32 2, i32 516)
  read_mem_fence(CLK_LOCAL_MEM_FENCE);
  write_mem_fence(CLK_GLOBAL_MEM_FENCE);

  // CHECK: call void @__spirv_ControlBarrier.i32(i32 3, i32 3, i32 264)
  sub_group_barrier(CLK_LOCAL_MEM_FENCE);

  // CHECK: call <4 x half> @__spirv_ImageRead
  // CHECK: call <4 x half> @__spirv_ImageSampleExplicitLod
  texels[0] = read_imageh(image, (int2)(1, 2)) + read_imageh(image, sampler, (float2)(1, 2));

  // CHECK: [[ORDER:%.*]] = call i32 @__spirv_ImageQueryOrder
  // CHECK: add i32 [[ORDER]], 4272
  out[0] = get_image_channel_order(image);

  // CHECK: [[SEMANTICS:%.*]] = call i32 @__spirv_GenericPtrMemSemantics
  // CHECK: lshr i32 [[SEMANTICS]], 8
  out[1] = get_fence(out);
}
