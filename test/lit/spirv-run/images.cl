// How arrays become images, and words samplers.

// RUN: %check-kernel -k sample 2x2xf32=0,1,2,3 linear,clamp_to_edge 1,1 4xf32 --global 1 --expect out=1.5,0,0,1
// RUN: %clang-spirv -O2 -fno-discard-value-names %s -o %t.spv
// DEFINE: %{sample} = spirv-run %t.spv -k sample out:4xf32 --global 1
// RUN: %{sample} 1x2x2xf16=1,2,3,4 nearest,clamp 1,0 --expect out=3,4,0,1
// RUN: %{sample} 1x2x2xf16=1,2,3,4 nearest,clamp 2,0 --expect out=0,0,0,1
// RUN: %{sample} 1x2x2xf16=1,2,3,4 repeat 1.75,0 --expect out=3,4,0,1
// RUN: %{sample} 1x1x3xu8=255,0,0 nearest 0,0 --expect out=1,0,0,1
// RUN: %{sample} 1x1x4xu8=255,0,0,0 nearest 0,0 --format image=bgra,unorm --expect out=0,0,1,0
// RUN: %exits 2 %{sample} 2x2xf64 nearest 0,0 | grep "argument 'image': an image cannot have elements of f64"
// RUN: %exits 2 %{sample} 2x2x5xf32 nearest 0,0 | grep "an image cannot have 5 channels"
// RUN: %exits 2 %{sample} 2x2x4xf32 nearest 0,0 --format image=bgra | grep "cannot have this channel order"
// RUN: %exits 2 %{sample} 2x2xf32 cubic 0,0 | grep "'cubic' is none of nearest, linear"
kernel void sample(read_only image2d_t image, sampler_t sampler, float2 at, global float4 *out) {
  *out = read_imagef(image, sampler, at);
}

// RUN: %check-kernel -k paint image:2x3x3xu8 --format image=int --global 3,2 | FileCheck %s
// RUN: spirv-run %t.spv -k paint image:2x3x3xu8 --global 3,2 | FileCheck %s
// CHECK:      image:2x3x3xu8 =
// CHECK-NEXT:   0, 0, 32
// CHECK-NEXT:   1, 0, 32
// CHECK-NEXT:   2, 0, 32
// CHECK-NEXT:   0, 1, 32
kernel void paint(write_only image2d_t image) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  write_imageui(image, at, (uint4)(at.x, at.y, 10 * get_image_width(image) + get_image_height(image), 9));
}
