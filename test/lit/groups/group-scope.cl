// Variables that one work-item sets for its group. Only in `halving` can the others work them out for themselves.
// DEFINE: %{check} = %check-kernel --producers=clang22-O2,weft failed:1xi32 ran:1xi32 --expect failed=0 --global 80 --local 40
// RUN: %{check} -k halving --expect ran=80
// RUN: %{check} -k consumed cells:2xi32=iota --expect ran=80
// RUN: %{check} -k leader_leaves --expect ran=78
// RUN: %{check} -k own_condition --expect ran=80
// RUN: %clang-spirv -O2 %s -o %t.spv
// RUN: spirv-run emit %t.spv -k halving --stage flatten | FileCheck %s
// CHECK: define
// CHECK-NOT: halving.step

#include "Inputs/check.h"

kernel void halving(RESULTS) {
  local int sums[64], step;
  const int id = get_local_id(0);
  sums[id] = id + get_group_id(0);
  if (id == 0) step = 32;
  barrier(CLK_LOCAL_MEM_FENCE);
  while (step > 0) {
    if (id < step && id + step < 40) sums[id] += sums[id + step];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id == 0) step /= 2;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  CHECK(sums[0] == 780 + 40 * get_group_id(0));
  FINISH();
}

kernel void consumed(RESULTS, global int *cells) {
  local int taken;
  if (get_local_id(0) == 0) {
    taken = cells[get_group_id(0)];
    cells[get_group_id(0)] = -1;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  CHECK(taken == get_group_id(0));
  FINISH();
}

kernel void leader_leaves(RESULTS) {
  local int value;
  const int id = get_local_id(0);
  if (id == 0) value = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_global_id(0) % 40 == 0) return;
  if (id == 0) value = 2;
  barrier(CLK_LOCAL_MEM_FENCE);
  CHECK(value == 1);
  FINISH();
}

kernel void own_condition(RESULTS) {
  local int value, start;
  if (get_local_id(0) == 0) {
    value = 1;
    start = get_global_id(0);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_global_id(0) == 40)
    if (get_local_id(0) == 0) value = 2;
  barrier(CLK_LOCAL_MEM_FENCE);
  CHECK(value == 1 + get_group_id(0) && start == 40 * get_group_id(0));
  FINISH();
}
