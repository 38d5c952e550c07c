// An output too large for the caches goes past them where it is aligned. The last work-items leave a ragged edge.
// RUN: %check-kernel --producers=clang22-O2 out:7Mxi32 in:7Mxi32=iota --global 7M --expect out=iota
// RUN: %check-kernel --producers=clang22-O2 out:7000001xi32 in:7000001xi32=iota --global 7000001 --expect out=iota
// RUN: %clang-spirv -O2 %s -o %t.spv
// RUN: spirv-run emit %t.spv --stage asm --cpu znver4 --global 7M | FileCheck %s
// RUN: spirv-run emit %t.spv --stage asm --cpu znver4 --global 1M | not grep vmovnt
// CHECK: vmovnt{{.*}}zmm

kernel void run(global int *out, global const int *in) { out[get_global_id(0)] = in[get_global_id(0)]; }
