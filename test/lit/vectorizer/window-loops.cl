// Each work-item sums a window that is cut off at the borders, and then one that is mirrored there.
// RUN: %python -c "import numpy as n; x = n.arange(200); w = n.ones(7, 'i4'); \
// RUN:   n.save('%t.npy', (n.convolve(x, w, 'same') + 4096 * n.convolve(n.pad(x, 3, 'reflect'), w, 'valid')).astype('i4'))"
// RUN: %check-kernel out:200xi32 in:200xi32=iota 3 --global 200 --expect out=@%t.npy

// RUN: spirv-run inspect %s r=40 --global 4096 --remarks | FileCheck %s --implicit-check-not=gather --implicit-check-not='has left'
// CHECK: in step

kernel void run(global int *out, global const int *in, int r) {
  const int x = get_global_id(0), last = get_global_size(0) - 1;
  int sum = 0;
  for (int i = max(x - r, 0); i <= min(x + r, last); ++i) sum += in[i];
#pragma nounroll
  for (int i = -r; i <= r; ++i) sum += 4096 * in[x + i < 0 ? -(x + i) : x + i > last ? 2 * last - (x + i) : x + i];
  out[x] = sum;
}
