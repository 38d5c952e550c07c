// Each way in which a tile reaches memory, whole and under a mask, at each element size. The input is no longer than
// the accesses need, and spirv-run fences it, so a vector that sticks out faults.
// RUN: %python %S/Inputs/check_accesses.py %t %check-kernel --producers=clang22-O2

kernel void run(global T *out, global const T *in, int skip) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x % 3 == skip) return;
#pragma unroll
  for (int k = 0; k < MEMBERS; ++k) out[INDEX + k] = in[INDEX + MEMBERS - 1 - k] + x;
}
