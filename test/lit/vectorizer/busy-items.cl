// Each step of these trees is run only for the work-items below its bound, in one dimension and then in the other.
// RUN: %check-kernel out:3xi32 sums:256xi32 --global 192,4 --local 64,4 --expect out=896,896,896
// RUN: %check-kernel out:3xi32 sums:256xi32 --global 12,32 --local 4,32 --expect out=2240,2240,2240

// A bound that is known leaves no loop over the group.
// RUN: %clang-spirv -O2 -DFIRST_ONLY %s -o %t.spv
// RUN: spirv-run emit %t.spv --global 4096 --local 256 --stage optimize | FileCheck %s
// CHECK:     define
// CHECK-NOT: {{^x[0-9]*:}}

kernel void run(global int *out, local int *sums) {
  const int x = get_local_id(0), y = get_local_id(1), width = get_local_size(0);
#ifndef FIRST_ONLY
  sums[y * width + x] = y + 2;
  for (int step = width / 2; step > 0; step /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (x < step) sums[y * width + x] += sums[y * width + x + step];
  }
  for (int step = get_local_size(1) / 2; step > 0; step /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (x == 0 && y <= step - 1) sums[y * width] += sums[(y + step) * width];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
  if (x == 0 && y == 0) out[get_group_id(0)] = sums[0];
}
