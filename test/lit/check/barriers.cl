// RUN: %twins | FileCheck %s --implicit-check-not=' of kernel '

#include "Inputs/twins.h"

//! early_return 6xi32 --global 8 --local 4
kernel void early_return(global int *out) {
  if (TWINS(ID >= 6, false)) return;
  barrier(CLK_LOCAL_MEM_FENCE);
  // CHECK-LABEL: launch early_return
  // CHECK-NEXT: :[[@LINE-2]]:{{[0-9]+}}: divergent barrier: reached by 2 of the 4 work-items of a group
  // CHECK: by work-item 4 (local id 0 in group 1) of kernel
  // CHECK-NEXT: note: work-item 6 (local id 2 in group 1) does not come to it
  if (ID < 6) out[ID] = 1;
}

//! two_barriers 8xi32 --global 8 --local 8
kernel void two_barriers(global int *out) {
  if (TWINS(LANE, GROUP) < 3) {
    out[ID] = 1;
    barrier(CLK_LOCAL_MEM_FENCE);
  } else {
    barrier(CLK_LOCAL_MEM_FENCE);
    out[ID] = 2;
  }
  // CHECK-LABEL: launch two_barriers
  // CHECK-NEXT: divergent barrier: reached by {{3|5}} of the 8
  // CHECK: of kernel
  // CHECK-NEXT: barriers.cl:{{.*}} waits at another barrier
}

// The last group is smaller, and that is no fault.
//! uneven_loop 10xi32 --global 7 --local 4
kernel void uneven_loop(global int *out) {
  for (int index = TWINS(LANE, 0); index < 10; index += 4) barrier(CLK_LOCAL_MEM_FENCE);
  // CHECK-LABEL: launch uneven_loop
  // CHECK-NEXT: :[[@LINE-2]]:{{.*}} divergent barrier: reached by 2 of the 4
  // CHECK: of kernel 'uneven_loop', the first of 2 times
}

//! partial_reduction 8xi32 --global 8 --local 8
kernel void partial_reduction(global int *out) {
  if (TWINS(LANE < 5, true)) out[ID] = work_group_reduce_add(LANE < 5 ? 1 : 0);
  // CHECK-LABEL: launch partial_reduction
  // CHECK-NEXT: :[[@LINE-2]]:{{.*}} divergent barrier: reached by 5 of the 8
  // CHECK: of kernel
}

//! partial_broadcast 8xi32 --global 8 --local 8
kernel void partial_broadcast(global int *out) {
  if (TWINS(LANE != 7, true)) out[ID] = work_group_broadcast((int)ID, 2);
  // CHECK-LABEL: launch partial_broadcast
  // CHECK-NEXT: :[[@LINE-2]]:{{.*}} divergent barrier: reached by 7 of the 8
  // CHECK: of kernel
}

//! partial_sub_group 32xi32 --global 32 --local 32
kernel void partial_sub_group(global int *out) {
  if (TWINS(get_sub_group_local_id(), get_sub_group_id()) != 0) sub_group_barrier(CLK_LOCAL_MEM_FENCE);
  // CHECK-LABEL: launch partial_sub_group
  // CHECK-NEXT: :[[@LINE-2]]:{{.*}} divergent barrier: {{.*}} work-items of a sub-group
  // CHECK: of kernel
}

//! narrow_barrier 64xi32 --global 64 --local 64
kernel void narrow_barrier(global int *out) {
  local int tile[64];
  tile[LANE] = LANE;
  sub_group_barrier(CLK_LOCAL_MEM_FENCE);
  out[ID] = tile[TWINS(0, LANE ^ 1)];
  // CHECK-LABEL: launch narrow_barrier
  // CHECK-NEXT: :[[@LINE-2]]:{{.*}} data race: read of 4 bytes at offset 0 of variable 'tile'
  // CHECK: of kernel
}
