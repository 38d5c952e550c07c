// Values that go round a loop with barriers, where the old one is still needed once the new one is made.
// RUN: %python -c "import numpy as n; x = n.arange(48); \
// RUN:   n.save('%t.npy', n.stack([8 * x + 5, 13 * x + 8, 40 * x + 80, x + 5], 1).astype('i4'))"
// RUN: %check-kernel out:48x4xi32 in:48xi32=iota turns=5 --global 48 --local 24 --expect out=@%t.npy

kernel void run(global int4 *out, global const int *in, int turns) {
  const int id = get_global_id(0);
  int older = in[id], newer = in[id] + 1, count = in[id], total = 0;
  for (int turn = 0; turn < turns; ++turn) {
    const int next = older + newer, counted = count + 1;
    barrier(CLK_GLOBAL_MEM_FENCE);
    total += 8 * count;
    older = newer;
    barrier(CLK_GLOBAL_MEM_FENCE);
    newer = next;
    count = counted;
  }
  out[id] = (int4)(older, newer, total, count);
}
