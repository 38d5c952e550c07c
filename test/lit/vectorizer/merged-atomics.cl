// Bins inside and beyond what a thread tallies by itself, a difference, and a maximum.
// RUN: %check-kernel -k run bins:8192xi32=1 left:1xi32=100000 most:2xi64=-5 --global 32768 \
// RUN:   --expect bins=9 --expect left=1696 --expect most=32766,32767

// RUN: %clang-spirv -O2 %s -o %t.spv
// RUN: spirv-run emit %t.spv -k counted --global 4096 --stage regions | FileCheck %s --check-prefix=TALLY
// RUN: spirv-run emit %t.spv -k watched --global 4096 --stage regions | not grep singlethread
// TALLY: atomicrmw add {{.*}} syncscope("singlethread")

#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable

kernel void run(global int *bins, global int *left, global long *most) {
  const int id = get_global_id(0);
  atomic_add(&bins[id * 5 % 8192], 2);
  atomic_sub(left, 3);
  atom_max(&most[id & 1], id);
}

kernel void counted(global int *count) { atomic_add(count, 2); }

// An address that comes from memory might be the count's.
kernel void watched(global int *count, global ulong *address) {
  atomic_add(count, 2);
  address[1] = *(global int *)address[0];
}
