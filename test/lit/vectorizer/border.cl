// In a small image many tiles touch the border. Each of the 3 x 3 taps within it adds 1 for each of 40 channels.
// RUN: %python -c "import numpy as n; t = n.r_[2, [3] * 46, 2]; n.save('%t.npy', 40 * n.outer(t, t).astype('f4'))"
// RUN: %check-kernel out:48x48xf32 in:40x48x48xf32=1 48 --global 48,48 --expect out=@%t.npy

// RUN: %clang-spirv -O2 -Dsize=48 -DKNOWN %s -o %t.spv
// RUN: spirv-run inspect %t.spv --global 48,48 --remarks --cpu znver3 | FileCheck %s
// CHECK: tiles on a border

kernel void run(global float *restrict out, global const float *restrict in
#ifndef KNOWN
                , int size
#endif
) {
  const int x = get_global_id(0), y = get_global_id(1);
  float sum = 0;
  for (int channel = 0; channel < 40; ++channel)
    for (int dy = -1; dy <= 1; ++dy)
      for (int dx = -1; dx <= 1; ++dx) {
        const int i = x + dx, j = y + dy;
        if (i >= 0 && j >= 0 && i < size && j < size) sum += in[(channel * size + j) * size + i];
      }
  out[y * size + x] = sum;
}
