// RUN: %twins | FileCheck %s --implicit-check-not=' of kernel '

#include "Inputs/twins.h"

//! past_the_end 100xf32 100 --global 128 --local 64
kernel void past_the_end(global float *out, int n) {
  if (TWINS(true, ID < n)) out[ID] = 1;
  // CHECK-LABEL: launch past_the_end
  // CHECK-NEXT: bounds.cl:[[@LINE-2]]:{{[0-9]+}}: out of bounds: write of 4 bytes at offset 400 of argument 'out' (400 bytes of global memory)
  // CHECK-NEXT: | if (TWINS(true, ID < n)) out[ID] = 1;
  // CHECK-NEXT: by work-item 100 (local id 36 in group 1) of kernel 'past_the_end', the first of 28 times
}

//! before_the_start 16xf32 16xf32 --global 16
kernel void before_the_start(global float *out, global const float *in) {
  int id = ID;
  out[id] = in[TWINS(id - 1, max(id - 1, 0))];
  // CHECK-LABEL: launch before_the_start
  // CHECK-NEXT: :[[@LINE-2]]:{{.*}} read of 4 bytes at offset -4 of argument 'in' (64 bytes of global memory)
  // CHECK: by work-item 0 (local id 0 in group 0) of kernel 'before_the_start'{{$}}
}

//! swapped_sizes 6x4xi32 4 6 --global 4,6 --local 2,2
kernel void swapped_sizes(global int *out, int width, int height) {
  out[get_global_id(1) * TWINS(height, width) + ID] = 1;
  // CHECK-LABEL: launch swapped_sizes
  // CHECK-NEXT: :[[@LINE-2]]:{{.*}} write of 4 bytes at offset 96 of argument 'out'
  // CHECK: by work-item 0,4 (local id 0,0 in group 0,2) of kernel
}

//! last_vector 3x4xf32 10xf32 --global 3
kernel void last_vector(global float4 *out, global const float *in) {
  if (ID * 4 + TWINS(0, 3) < 10) out[ID] = vload4(ID, in);
  // CHECK-LABEL: launch last_vector
  // CHECK-NEXT: :[[@LINE-2]]:{{.*}} read of 16 bytes at offset 32 of argument 'in' (40 bytes
  // CHECK: of kernel
}

//! small_bins 8xi32 16xi32=iota --global 16
kernel void small_bins(global int *bins, global const int *keys) {
  atomic_inc(&bins[keys[ID] % TWINS(9, 8)]);
  // CHECK-LABEL: launch small_bins
  // CHECK-NEXT: :[[@LINE-2]]:{{.*}} atomic update of 4 bytes at offset 32 of argument 'bins'
  // CHECK: of kernel
}

// The access lands in the next variable, where a check by address would see nothing wrong.
//! into_the_neighbour 32xi32 --global 32 --local 32
kernel void into_the_neighbour(global int *out) {
  local int first[32], second[32];
  first[LANE] = second[LANE] = LANE;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[ID] = first[TWINS(LANE + 1, (LANE + 1) % 32)] + second[LANE];
  // CHECK-LABEL: launch into_the_neighbour
  // CHECK-NEXT: :[[@LINE-2]]:{{.*}} read of 4 bytes at offset 128 of variable 'first' (128 bytes of local memory)
  // CHECK: by work-item 31 {{.*}} of kernel
}

//! small_tile 8xi32 5xi32 --global 8 --local 8
kernel void small_tile(global int *out, local int *tile) {
  if (TWINS(true, LANE < 5)) tile[LANE] = 1;
  // CHECK-LABEL: launch small_tile
  // CHECK-NEXT: :[[@LINE-2]]:{{.*}} write of 4 bytes at offset 20 of argument 'tile' (20 bytes of local memory)
  // CHECK: of kernel
}

//! long_copy 12xi32=iota --global 4 --local 4
kernel void long_copy(global int *data) {
  local int tile[8];
  event_t event = async_work_group_copy(tile, data, TWINS(9, 8), 0);
  // CHECK-LABEL: launch long_copy
  // CHECK-NEXT: :[[@LINE-2]]:{{.*}} write of 4 bytes at offset 32 of variable 'tile'
  // CHECK: of kernel
  wait_group_events(1, &event);
  data[ID] = tile[7 - ID];
}

constant int primes[4] = {2, 3, 5, 7};

//! short_table 8xi32 --global 8
kernel void short_table(global int *out) {
  out[ID] = primes[ID % TWINS(5, 4)];
  // CHECK-LABEL: launch short_table
  // CHECK-NEXT: :[[@LINE-2]]:{{.*}} read of 4 bytes at offset 16 of variable 'primes' (16 bytes of constant memory)
  // CHECK: of kernel
}

//! short_filter 4xf32 3xf32 --global 4
kernel void short_filter(global float *out, constant float *weights) {
  for (int tap = 0; tap < TWINS(4, 3); ++tap) out[ID] += weights[tap];
  // CHECK-LABEL: launch short_filter
  // CHECK-NEXT: :[[@LINE-2]]:{{.*}} at offset 12 of argument 'weights' (12 bytes of constant memory)
  // CHECK: of kernel
}

//! private_index 8xi32 --global 8
kernel void private_index(global int *out) {
  int window[4];
  for (int index = 0; index < TWINS(5, 4); ++index) window[index] = index;
  // CHECK-LABEL: launch private_index
  // CHECK-NEXT: :[[@LINE-2]]:{{.*}} write of 4 bytes at offset 16 of variable 'window' (16 bytes of private memory)
  // CHECK: of kernel
  out[ID] = window[ID % 4];
}

int third(const int *values) { return values[2]; }

// An optimizer would see this one, and delete it.
//! private_constant 1xi32 --global 1
kernel void private_constant(global int *out) {
  int pair[TWINS(2, 3)] = {out[0], 1};
  out[0] = third(pair);
  // CHECK-LABEL: launch private_constant
  // CHECK-NEXT: :[[@LINE-8]]:{{.*}} read of 4 bytes at offset 8 of variable 'pair' (8 bytes of private memory)
  // CHECK: called from {{.*}}bounds.cl:[[@LINE-3]]:
  // CHECK-NEXT: of kernel
}

//! swapped_pointers 8xi32 4xi32 --global 8
kernel void swapped_pointers(global int *large, global int *small) {
  global int *from = large, *to = small;
  for (int round = 0; round < 2; ++round) {
    if (TWINS(round == 1 || ID < 4, ID < 4)) to[ID] = from[ID] + 1;
    // CHECK-LABEL: launch swapped_pointers
    // CHECK-NEXT: :[[@LINE-2]]:{{.*}} read of 4 bytes at offset 16 of argument 'small'
    // CHECK: of kernel
    global int *old = from;
    from = to;
    to = old;
  }
}

// The pointers pass through memory, so only their values tell what they belong to.
//! pointer_table 8xi32 4xi32 --global 8
kernel void pointer_table(global int *large, global int *small) {
  global int *ends[2] = {large + 8, small + 4};
  ends[ID % 2][-1 - (int)ID / TWINS(1, 2)] = 1;
  // CHECK-LABEL: launch pointer_table
  // CHECK-NEXT: :[[@LINE-2]]:{{.*}} write of 4 bytes at offset -8 of argument 'small'
  // CHECK: of kernel
}

//! private_table 4xi32 --global 4
kernel void private_table(global int *out) {
  int low[2] = {1, 2}, high[4] = {3, 4, 5, 6};
  private int *rows[2] = {low, high};
  out[ID] = rows[ID % 2][TWINS(ID, ID / 2)];
  // CHECK-LABEL: launch private_table
  // CHECK-NEXT: :[[@LINE-2]]:{{.*}} read of 4 bytes at offset 8 of variable 'low'
  // CHECK: of kernel
}

//! optional_bias 4xf32 null --global 4
kernel void optional_bias(global float *out, global const float *bias) {
  if (TWINS(true, bias)) out[ID] += bias[ID];
  // CHECK-LABEL: launch optional_bias
  // CHECK-NEXT: :[[@LINE-2]]:{{.*}} invalid address: read of 4 bytes at offset 0 of argument 'bias', which is null
  // CHECK: of kernel
}

//! wild_pointer 4xi64=4096 --global 4
kernel void wild_pointer(global long *out) {
  *(global long *)TWINS(out[ID], (long)&out[ID]) = 1;
  // CHECK-LABEL: launch wild_pointer
  // CHECK-NEXT: :[[@LINE-2]]:{{.*}} invalid address: write of 8 bytes at address 0x1000, where there is no object
  // CHECK: of kernel
}

//! cast_away 4xi32 4xi32 --global 4
kernel void cast_away(global int *out, constant int *in) {
  *(global int *)(size_t)&TWINS(in, out)[ID] = 1;
  // CHECK-LABEL: launch cast_away
  // CHECK-NEXT: :[[@LINE-2]]:{{.*}} write to constant memory: write of 4 bytes at offset 0 of argument 'in'
  // CHECK: of kernel
}

//! odd_vector 4x4xf32 32xf32 --global 4
kernel void odd_vector(global float4 *out, global const float *in) {
  out[ID] = TWINS(*(global const float4 *)(in + ID), vload4(0, in + ID));
  // CHECK-LABEL: launch odd_vector
  // CHECK-NEXT: :[[@LINE-2]]:{{.*}} misaligned access: read of 16 bytes at offset 4 of argument 'in' {{.*}} multiple of 16
  // CHECK: of kernel 'odd_vector', the first of 3 times
}

//! odd_counter 16xu8 --global 4
kernel void odd_counter(global uchar *header) {
  atomic_inc((global int *)(header + TWINS(2, 4)));
  // CHECK-LABEL: launch odd_counter
  // CHECK-NEXT: :[[@LINE-2]]:{{.*}} misaligned access: atomic update of 4 bytes at offset 2
  // CHECK: of kernel
}

//! endless_search 4xi32=7 --global 1
kernel void endless_search(global int *data) {
  long index = 0;
  while (TWINS(true, index < 4) && data[index] != 1) ++index;
  // CHECK-LABEL: launch endless_search
  // CHECK-NEXT: :[[@LINE-2]]:{{.*}} out of bounds
  // CHECK: of kernel
  // CHECK-NEXT: the launch was given up
  data[0] = index;
}
