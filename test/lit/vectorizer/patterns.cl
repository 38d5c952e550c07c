// A butterfly's elements, two apart. With an offset, the vectors don't start where the pattern does.
// RUN: %check-kernel out:140xi32 in:140xi32=iota --global 70 --expect out=iota
// RUN: %python -c "import numpy as n; x = n.arange(140, dtype='i4'); x[[1, 2, 3, 4, 6]] = 0; n.save('%t.npy', x)"
// RUN: %check-kernel out:140xi32 in:140xi32=iota --global 67 --offset 3 --expect out=@%t.npy

// RUN: spirv-run emit %s --global 64 --stage vectorize --cpu znver3 | FileCheck %s
// CHECK-COUNT-4: store <2 x i32>

kernel void run(global int *out, global const int *in) {
  const uint id = get_global_id(0), low = id / 2 * 4 + id % 2;
  out[low] = in[low + 2] - 2;
  out[low + 2] = in[low] + 2;
}
