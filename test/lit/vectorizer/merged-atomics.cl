// Bins inside and beyond what a thread tallies by itself, a difference, and a maximum.
// RUN: %check-kernel bins:8192xi32=1 left:1xi32=100000 most:2xi64=-5 --global 32768 \
// RUN:   --expect bins=9 --expect left=1696 --expect most=32766,32767

#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable

kernel void run(global int *bins, global int *left, global long *most) {
  const int id = get_global_id(0);
  atomic_add(&bins[id * 5 % 8192], 2);
  atomic_sub(left, 3);
  atom_max(&most[id & 1], id);
}
