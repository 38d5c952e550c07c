// A matrix product in which each work-item has 4 x 8 sums, more than there are registers.
// RUN: %python -c "import numpy as n; a = n.random.default_rng(1).integers(-9, 9, (2, 128, 128)).astype('f4'); \
// RUN:   n.save('%t.a.npy', a[0]); n.save('%t.b.npy', a[1]); n.save('%t.c.npy', a[0] @ a[1])"
// RUN: %check-kernel c:128x128xf32 @%t.a.npy @%t.b.npy n=128 --global 16,32 --local 16,2 --expect c=@%t.c.npy

// Four loops have eight sums each, and the sums stay in place from one barrier to the next.
// RUN: spirv-run emit %s n=128 --global 16,32 --local 16,2 --stage regions --cpu znver3 > %t.ll
// RUN: sed -n '/^define.*region1/,/^}/p' %t.ll | grep 'br i1' | count 4
// RUN: sed -n '/^define.*region1/,/^}/p' %t.ll | grep 'call float @llvm.fma' | count 32
// RUN: sed -n '/^define.*region2/,/^}/p' %t.ll | not grep 'store float.*align 1$'

kernel void run(global float *c, global const float *a, global const float *b, int n) {
  local float rows[32][128];
  const int x = get_local_id(0), y = get_global_id(1);
  float sums[4][8] = {0};
  for (int base = 0; base < n; base += 32) {
    for (int k = get_local_id(1); k < 32; k += 2)
      for (int j = 0; j < 8; ++j) rows[k][x + 16 * j] = b[(base + k) * n + x + 16 * j];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < 32; ++k)
      for (int i = 0; i < 4; ++i)
        for (int j = 0; j < 8; ++j) sums[i][j] += a[(4 * y + i) * n + base + k] * rows[k][x + 16 * j];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  for (int i = 0; i < 4; ++i)
    for (int j = 0; j < 8; ++j) c[(4 * y + i) * n + x + 16 * j] = sums[i][j];
}
