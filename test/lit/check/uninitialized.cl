// RUN: %twins | FileCheck %s --implicit-check-not=' of kernel '

#include "Inputs/twins.h"

// What the group before has left there doesn't count.
//! short_tail 14xi32=1 2xi32 8xi32 --global 16 --local 8
kernel void short_tail(global const int *in, global int *out, local int *tile) {
  if (TWINS(ID < 14, true)) tile[LANE] = ID < 14 ? in[ID] : 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int index = 0; LANE == 0 && index < 8; ++index) out[GROUP] += tile[index];
  // CHECK-LABEL: launch short_tail
  // CHECK-NEXT: :[[@LINE-2]]:{{[0-9]+}}: uninitialized read: read of 4 bytes at offset 24 of argument 'tile' (32 bytes of local memory)
  // CHECK: by work-item 8 (local id 0 in group 1) of kernel 'short_tail', the first of 2 times
}

//! unset_bins 4xi32 --global 16 --local 16
kernel void unset_bins(global int *out) {
  local int bins[4];
  if (LANE < TWINS(3, 4)) bins[LANE] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_inc(&bins[LANE % 4]);
  // CHECK-LABEL: launch unset_bins
  // CHECK-NEXT: :[[@LINE-2]]:{{.*}} uninitialized read: atomic update of 4 bytes at offset 12 of variable 'bins'
  // CHECK: of kernel
  barrier(CLK_LOCAL_MEM_FENCE);
  if (LANE < 4) out[LANE] = bins[LANE];
}

//! half_a_word 1xi32 --global 1
kernel void half_a_word(global int *out) {
  local int word;
  for (int index = 0; index < TWINS(2, 4); ++index) ((local char *)&word)[index] = 1;
  *out = word + 1;
  // CHECK-LABEL: launch half_a_word
  // CHECK-NEXT: :[[@LINE-2]]:{{.*}} uninitialized read
  // CHECK: of kernel
}

typedef struct {
  int key;
  long value;
} Pair;

// Nobody writes a struct's padding, or reads the old value of a component that is being set.
//! unset_record 8xi64 --global 4 --local 4
kernel void unset_record(global Pair *out) {
  local Pair pairs[4];
  local int2 sums[4];
  sums[LANE].x = 1;
  sums[LANE].y = 2;
  if (LANE < TWINS(3, 4)) pairs[LANE].key = sums[LANE].x, pairs[LANE].value = sums[LANE].y;
  Pair own = pairs[LANE];
  // CHECK-LABEL: launch unset_record
  // CHECK-NEXT: :[[@LINE-2]]:{{.*}} uninitialized read: {{.*}} of variable 'pairs'
  // CHECK: by work-item 3 {{.*}} of kernel
  own.value += 1;
  out[ID] = own;
}
