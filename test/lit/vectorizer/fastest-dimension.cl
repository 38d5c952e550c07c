// Vectors lie along the dimension that walks through memory, and the kernel still sees the range as it was given.
// RUN: %check-kernel -k run out:21x3x50xi32 sizes:6xi32 --global 21,3,50 --offset 1,2,3 \
// RUN:   --expect out=iota --expect sizes=21,3,50,1,2,3
// RUN: %clang-spirv -O2 %s -o %t.spv
// RUN: spirv-run inspect %t.spv -k rows 2=512 --global 512,512 --remarks | FileCheck %s --implicit-check-not=gather
// CHECK: vectors lie along dimension 1

kernel void run(global int *out, global int *sizes) {
  int index = 0;
#pragma unroll
  for (int k = 0; k < 3; ++k) index = index * get_global_size(k) + get_global_id(k) - get_global_offset(k);
  out[index] = index;
  if (index == 0)
    for (int k = 0; k < 3; ++k) sizes[k] = get_global_size(k), sizes[k + 3] = get_global_offset(k);
}

kernel void rows(global float *out, global const float *in, int n) {
  const int row = get_global_id(0), column = get_global_id(1);
  out[row * n + column] = in[row * n + column] + in[row * n + column + 1];
}
