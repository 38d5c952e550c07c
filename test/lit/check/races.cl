// RUN: %twins | FileCheck %s --implicit-check-not=' of kernel '

#include "Inputs/twins.h"

//! no_barrier 16xi32=iota --global 16 --local 8
kernel void no_barrier(global int *data) {
  local int tile[8];
  tile[LANE] = data[ID];
  TWINS(, barrier(CLK_LOCAL_MEM_FENCE));
  data[ID] = tile[7 - LANE];
  // CHECK-LABEL: launch no_barrier
  // CHECK-NEXT: :[[@LINE-4]]:{{[0-9]+}}: data race: write of 4 bytes at offset 16 of variable 'tile' (32 bytes of local memory)
  // CHECK: by work-item 4 (local id 4 in group 0) of kernel 'no_barrier', the first of 16 times
  // CHECK-NEXT: :[[@LINE-4]]:{{[0-9]+}}: note: the earlier read is by work-item 3 (local id 3 in group 0), with no barrier since
}

//! reused_tile 8xi32=iota --global 8 --local 8
kernel void reused_tile(global int *data) {
  local int tile[8];
  for (int round = 0; round < 2; ++round) {
    tile[LANE] = data[ID];
    barrier(CLK_LOCAL_MEM_FENCE);
    data[ID] += tile[(LANE + 1) % 8];
    TWINS(, barrier(CLK_LOCAL_MEM_FENCE));
  }
  // CHECK-LABEL: launch reused_tile
  // CHECK-NEXT: :[[@LINE-6]]:{{.*}} data race: write of 4 bytes at offset 4 of variable 'tile'
  // CHECK: of kernel
}

// The last steps count on work-items running in lockstep.
//! lockstep 1xi32 --global 8 --local 8
kernel void lockstep(global int *out) {
  volatile local int part[8];
  part[LANE] = LANE;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int step = 4; step > 0; step /= 2) {
    if (LANE < step) part[LANE] += part[LANE + step];
    TWINS(, barrier(CLK_LOCAL_MEM_FENCE));
  }
  // CHECK-LABEL: launch lockstep
  // CHECK-NEXT: :[[@LINE-4]]:{{.*}} data race: write {{.*}} of variable 'part'
  // CHECK: of kernel
  if (LANE == 0) *out = part[0];
}

//! wrong_fence 8xi32 8xi32 --global 8 --local 8
kernel void wrong_fence(global int *out, global int *staging) {
  staging[ID] = ID;
  barrier(TWINS(CLK_LOCAL_MEM_FENCE, CLK_GLOBAL_MEM_FENCE));
  out[ID] = staging[7 - ID];
  // CHECK-LABEL: launch wrong_fence
  // CHECK-NEXT: :[[@LINE-2]]:{{.*}} data race: read of 4 bytes at offset 28 of argument 'staging'
  // CHECK: of kernel
  // CHECK-NEXT: the barrier since is not for global memory
}

//! across_groups 16xi32 16xi32 --global 16 --local 8
kernel void across_groups(global int *out, global int *staging) {
  staging[ID] = ID;
  barrier(CLK_GLOBAL_MEM_FENCE);
  out[ID] = staging[ID ^ TWINS(8, 4)];
  // CHECK-LABEL: launch across_groups
  // CHECK-NEXT: :[[@LINE-4]]:{{.*}} data race: write of 4 bytes at offset 32 of argument 'staging'
  // CHECK: by work-item 8 (local id 0 in group 1) of kernel
  // CHECK-NEXT: by work-item 0 (local id 0 in group 0); no barrier orders different groups
}

//! plain_sum 1xi32 --global 4 --local 1
kernel void plain_sum(global int *sum) {
  TWINS(*sum += 1, atomic_inc(sum));
  // CHECK-LABEL: launch plain_sum
  // CHECK-NEXT: :[[@LINE-2]]:{{.*}} data race: read of 4 bytes at offset 0 of argument 'sum'
  // CHECK: of kernel
}

// It does no harm if all write the same.
//! any_flag 1xi32 --global 8
kernel void any_flag(global int *found) {
  if (ID % 2) *found = TWINS(ID, 1);
  // CHECK-LABEL: launch any_flag
  // CHECK-NEXT: :[[@LINE-2]]:{{.*}} data race: write
  // CHECK: by work-item 3 {{.*}} of kernel
  // CHECK-NEXT: the earlier write is by work-item 1
}

//! in_place 16xf32=iota 16xf32 --global 15
kernel void in_place(global float *data, global float *out) {
  TWINS(data, out)[ID] = data[ID] + data[ID + 1];
  // CHECK-LABEL: launch in_place
  // CHECK-NEXT: :[[@LINE-2]]:{{.*}} data race: write of 4 bytes at offset 4 of argument 'data'
  // CHECK: of kernel
}

// Bytes are apart, but the word that holds them is not.
//! shared_word 8xu8 --global 8
kernel void shared_word(global uchar *bytes) {
  bytes[ID] = ID;
  if (ID == 7) TWINS(*(global int *)bytes, bytes[7]) = 0x55;
  // CHECK-LABEL: launch shared_word
  // CHECK-NEXT: :[[@LINE-2]]:{{.*}} data race: write of 4 bytes at offset 0
  // CHECK: of kernel
}

//! late_reset 2xi32 --global 16 --local 8
kernel void late_reset(global int *out) {
  local int count;
  if (LANE == 0) count = 0;
  TWINS(, barrier(CLK_LOCAL_MEM_FENCE));
  atomic_inc(&count);
  // CHECK-LABEL: launch late_reset
  // CHECK-NEXT: :[[@LINE-2]]:{{.*}} data race: atomic update of 4 bytes at offset 0 of variable 'count'
  // CHECK: of kernel
  barrier(CLK_LOCAL_MEM_FENCE);
  if (LANE == 0) out[GROUP] = count;
}

//! early_total 8xi32 --global 8 --local 8
kernel void early_total(global int *out) {
  local int count;
  if (LANE == 0) count = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_inc(&count);
  TWINS(, barrier(CLK_LOCAL_MEM_FENCE));
  if (LANE == 7) out[0] = count;
  // CHECK-LABEL: launch early_total
  // CHECK-NEXT: :[[@LINE-2]]:{{.*}} data race: read
  // CHECK: of kernel
  // CHECK-NEXT: the earlier atomic update is by work-item 0
}

//! no_wait 8xi32=iota 8xi32 --global 8 --local 8
kernel void no_wait(global const int *in, global int *out) {
  local int tile[8];
  event_t event = async_work_group_copy(tile, in, 8, 0);
  if (TWINS(false, true)) wait_group_events(1, &event);
  out[ID] = tile[0];
  // CHECK-LABEL: launch no_wait
  // CHECK-NEXT: :[[@LINE-2]]:{{.*}} data race: read of 4 bytes at offset 0 of variable 'tile'
  // CHECK: of kernel
}
