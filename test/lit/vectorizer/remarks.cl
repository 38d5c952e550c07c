// Each remark has its source line, without -g, and a reason.
// DEFINE: %{remarks} = spirv-run inspect %s --remarks --cpu znver4 --global 4096

// RUN: %{remarks} -k accesses --width 16 | FileCheck %s --check-prefix=ACCESSES
// ACCESSES:      region 0: tile of 16 x 1 work-items, in vectors of 16
// ACCESSES-NEXT: region 0: loop order: along a row
kernel void accesses(global float *out, global const float *in, global const int *index, global int *counts) {
  int i = get_global_id(0);
  int place = index[i];
  // ACCESSES-NEXT: line [[@LINE+1]]: gather: {{.*}} depends on a value from memory (line [[@LINE-1]])
  float sum = in[place];
  // ACCESSES-NEXT: line [[@LINE+1]]: gather: {{.*}} depends on a float (line [[@LINE+1]])
  sum += in[(int)(i * 0.7f)];
  // ACCESSES-NEXT: line [[@LINE+1]]: lane by lane: an atomic operation has no vector form
  sum += atomic_xchg(&counts[place], i);
  // ACCESSES-NEXT: line [[@LINE+1]]: scatter: neighbouring work-items are 400 bytes apart
  out[100 * i] = sum;
}

// RUN: %{remarks} -k loops --width 16 | FileCheck %s --check-prefix=LOOPS
kernel void loops(global float *data, int rounds) {
  float value = data[get_global_id(0)];
  // LOOPS: region 0, line [[@LINE+1]]: loop: within each tile, in step
  for (int round = 0; round < rounds; round++) value = value * value + 1;
  barrier(CLK_GLOBAL_MEM_FENCE);
  // LOOPS: region 1, line [[@LINE+1]]: loop: within each tile, until its last work-item has left
  while (value > 1) value /= 3;
  data[get_global_id(0)] = value;
}

// RUN: %{remarks} -k waits | FileCheck %s --check-prefix=WAITS
kernel void waits(global int *flag) {
  atomic_inc(&flag[1]);
  // WAITS: region 0, line [[@LINE+1]]: one work-item at a time: a loop may wait
  while (atomic_or(flag, 0) == 0);
}
