// Loads at indices that are nearly regular, whole and under a mask. The input ends with the last element that is read.
// RUN: %python %S/Inputs/check_shortcuts.py %t %check-kernel --producers=clang22-O2

// RUN: %clang-spirv -O2 -DT=float -DINDEX=x*2/3 %s -o %t.spv
// RUN: spirv-run emit %t.spv --global 70,4 --stage vectorize --cpu znver4 | FileCheck %s --check-prefix=WINDOW
// WINDOW: vpermi2var

// RUN: spirv-run emit %s --build-options='-DT=float -DINDEX=x%%3' --global 70,4 --stage vectorize --cpu znver3 \
// RUN:   | FileCheck %s --check-prefix=TABLE
// TABLE: avx2.permd

// RUN: spirv-run inspect %s --build-options='-DT=float4 -DINDEX=(x+y*64)^192' --global 64,4 --remarks \
// RUN:   | FileCheck %s --check-prefix=FLIP --implicit-check-not=transposed
// FLIP: tile of

kernel void run(global T *out, global const T *in, int skip) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x % 5 != skip) out[y * 70 + x] = in[INDEX];
}
