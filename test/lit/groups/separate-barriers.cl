// Work-items that part for good keep in step on each side, so each side has one loop counter and whole vectors.
// RUN: %python -c "import numpy as n; x = n.arange(32); n.save('%t.npy', n.where(x < 21, 6 * x + 8, 15 * x + 55).astype('i4'))"
// RUN: %check-kernel out:32xi32 in:64xi32=iota split=21 turns=3 --global 32 --local 32 --expect out=@%t.npy

// RUN: spirv-run inspect %s --local 32 --remarks | FileCheck %s --implicit-check-not=gather --implicit-check-not=scatter
// CHECK: tile of

kernel void run(global int *out, global const int *in, int split, int turns) {
  const int id = get_local_id(0);
  int sum = 0;
  if (id < split) {
#pragma nounroll
    for (int k = 1; k <= turns; ++k) {
      barrier(CLK_LOCAL_MEM_FENCE);
      sum += k * in[id + k - 1];
    }
  } else {
#pragma nounroll
    for (int k = 1; k <= turns + 2; ++k) {
      sum += k * in[id + k];
      barrier(CLK_LOCAL_MEM_FENCE);
    }
  }
  out[id] = sum;
}
