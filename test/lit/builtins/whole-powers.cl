// A constant whole exponent makes products, with the signs, zeros and infinities of any power.
// RUN: %check-kernel out:5x4xf32 in:5xf32=-2,0.5,-0.0,inf,nan --global 5 --print out | FileCheck %s
// CHECK:      4, -8, -0.125, 4096
// CHECK-NEXT: 0.25, 0.125, 8, 0.00024414062
// CHECK-NEXT: 0, -0, -inf, 0
// CHECK-NEXT: inf, inf, 0, inf
// CHECK-NEXT: nan, nan, nan, nan

// RUN: spirv-run emit %s --stage flatten | FileCheck %s --check-prefix=CODE
// CODE:     define
// CODE-NOT: llvm.fma

kernel void run(global float *out, global const float *in) {
  const float x = in[get_global_id(0)];
  vstore4((float4)(pow(x, 2.0f), pown(x, 3), pow(x, -3.0f), pown(x, 12)), get_global_id(0), out);
}
