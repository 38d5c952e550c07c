// clang turns the first loop into a call of its own memset, whose bytes must not keep the array from being interleaved.
// RUN: %check-kernel out:40xi32 n=50 --global 40 --expect out=iota
// RUN: %clang-spirv -O2 %s -o %t.spv
// RUN: spirv-run inspect %t.spv --global 4096 --remarks | FileCheck %s --implicit-check-not=scatter
// CHECK: tile of

kernel void run(global int *out, int n) {
  int counts[100];
  for (int k = 0; k < n; ++k) counts[k] = 0;
  for (int k = 0; k < n; ++k) counts[k * 7 % n] += get_global_id(0);
  out[get_global_id(0)] = counts[n / 2];
}
