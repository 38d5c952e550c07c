// One update stands for a whole tile, and yet each work-item gets a place of its own.
// RUN: %check-kernel taken:2000xi32 next:2xi32=0,2000 --global 1000,3 --expect taken=3 --expect next=2000,0

kernel void run(global int *taken, global int *next) {
  if ((get_global_id(0) + 1000 * get_global_id(1)) % 3 == 0) return;
  atomic_add(&taken[atomic_inc(&next[0])], 1);
  atomic_add(&taken[atomic_dec(&next[1]) - 1], 2);
}
