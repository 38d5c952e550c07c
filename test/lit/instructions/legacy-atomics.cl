// Clang 22 leaves these functions as imports.
// RUN: %check-kernel s:6xi32=0 u:2xu32=5 --global 64 --local 16 --expect s=64,-64,-32,31,7,-32 --expect u=0,4294967295

kernel void atomics(global int *s, global uint *u) {
  const int value = (int)get_global_id(0) - 32;
  atomic_inc(&s[0]);
  atom_dec(&s[1]);
  mem_fence(CLK_GLOBAL_MEM_FENCE);
  atomic_min(&s[2], value);
  atom_max(&s[3], value);
  atomic_xchg(&s[4], 7);
  atomic_fetch_min_explicit((global atomic_int *)&s[5], value, memory_order_relaxed, memory_scope_device);
  atomic_min(&u[0], value);
  atomic_max(&u[1], value);
}
