// RUN: %check-kernel words:10xi32=0,0,0,0,-1,0,0,0,0,0 wide:1xi64 --global 1000 --local 40 \
// RUN:   --expect words=499500,-1000,-500,999,-1024,1023,1000,1000,1,1000 --expect wide=4294967296000

#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable

kernel void run(global int *words, global long *wide) {
  const int id = get_global_id(0);
  atomic_add(&words[0], id);
  atomic_dec(&words[1]);
  atomic_min(&words[2], id - 500);
  atomic_max((global uint *)&words[3], (uint)id);
  atomic_and(&words[4], ~id);
  atomic_or(&words[5], id);
  atomic_xor(&words[6], id + 1);
  for (int seen = 0, old; (old = atomic_cmpxchg(&words[7], seen, seen + 1)) != seen;) seen = old;
  // Only one work-item finds the zero.
  atomic_add(&words[9], 1 + (atomic_xchg(&words[8], 1) == 0) - (id == 0));
  atom_add(wide, 1L << 32);
}
