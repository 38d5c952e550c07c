// Clang 22 gives OpAny and OpAll integers, and compares the floats of a compare-exchange with OpIEqual.
// RUN: %check-kernel -cl-std=CL3.0 10xi32 cell:1xf32=-0.0 mixed=1,-1,3,0 negative=-1,-2 --global 1 \
// RUN:   --expect 0=1,0,1,1,0,0,1,0,1,7

kernel void run(global int *out, global atomic_float *cell, int4 mixed, long2 negative) {
  out[0] = any(mixed);
  out[1] = all(mixed);
  out[2] = any(negative);
  out[3] = all(negative);
  out[4] = any(mixed.xz);
  out[5] = any(mixed.x);
  out[6] = all(mixed.y);

  // The two zeros differ in their bits, so the first try fails, and brings the one that is there.
  float expected = 0;
  for (int attempt = 0; attempt < 2; ++attempt)
    out[7 + attempt] = atomic_compare_exchange_strong_explicit(cell, &expected, 7.0f, memory_order_relaxed,
                                                               memory_order_relaxed, memory_scope_work_group);
  out[9] = atomic_load_explicit(cell, memory_order_relaxed, memory_scope_work_group);
}
