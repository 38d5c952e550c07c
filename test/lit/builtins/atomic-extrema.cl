// Lanes with different addresses, of which some collide and some change nothing. What the calls return adds up to
// each place's whole rise only if they ran in some serial order.
// RUN: %check-kernel highest:4xi32=0,0,5000,0 lowest:4xi32=500 rise:1xi32 --global 1000 --local 40 \
// RUN:   --expect highest=996,997,5000,999 --expect lowest=0,9,6,3 --expect rise=2992

kernel void run(global int *highest, global uint *lowest, global int *rise) {
  const int id = get_global_id(0);
  atomic_add(rise, max(id - atomic_max(&highest[id % 4], id), 0));
  if (id % 3 == 0) atomic_min(&lowest[id % 4], (uint)id);
}
