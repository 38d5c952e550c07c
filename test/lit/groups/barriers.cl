// DEFINE: %{check} = %check-kernel failed:1xi32 ran:1xi32 --expect failed=0 --global 80 --local 40
// RUN: %{check} -k early_return --expect ran=60
// RUN: %{check} -k out_of_step --expect ran=80
// RUN: %{check} -k many --expect ran=80 -g --producers=clang22-O2
// RUN: %{check} -k spin_lock lock:1xi32 total:1xi32 --expect ran=80 --expect total=3160
// RUN: %{check} -k tickets -cl-std=CL2.0 lock:1xi32 next:1xi32 taken:80xi32 --expect ran=80 --expect taken=1
// RUN: %{check} -k look_back sums:2xi32 --expect ran=80 --expect sums=1,3

#include "Inputs/check.h"

kernel void early_return(RESULTS) {
  local int shared[40];
  const int id = get_local_id(0);
  shared[id] = valueOf(id);
  if (id % 4 == 0) return;
  barrier(CLK_LOCAL_MEM_FENCE);
  CHECK(shared[39 - id] == valueOf(39 - id));
  FINISH();
}

// Each work-item reaches the barrier once, but in an iteration of its own.
kernel void out_of_step(RESULTS) {
  local int shared[40];
  const int id = get_local_id(0);
  for (int i = 0; i < get_global_size(0); ++i) {
    if (i != id) continue;
    shared[id] = i;
    barrier(CLK_LOCAL_MEM_FENCE);
    CHECK(shared[39 - id] == 39 - i);
  }
  FINISH();
}

// So many regions that each is a function of its own.
kernel void many(RESULTS) {
  local int shared[40];
  const int id = get_local_id(0);
  int value = id, rounds = 0;
  for (; rounds < get_num_groups(0); ++rounds) {
#pragma unroll
    for (int step = 0; step < 14; ++step) {
      shared[id] = value;
      barrier(CLK_LOCAL_MEM_FENCE);
      value = shared[(id + 1) % 40];
      barrier(CLK_LOCAL_MEM_FENCE);
    }
  }
  CHECK(value == (id + 14 * rounds) % 40);
  FINISH();
}

kernel void spin_lock(RESULTS, global int *lock, volatile global int *total) {
  while (atomic_cmpxchg(lock, 0, 1) != 0) {}
  *total += get_global_id(0);
  atomic_xchg(lock, 0);
  FINISH();
}

// What each reads under the lock is its own, though the address is the same for all.
kernel void tickets(RESULTS, global atomic_int *lock, global int *next, global int *taken) {
  while (atomic_exchange(lock, 1) != 0) {}
  const int ticket = (*next)++;
  atomic_store(lock, 0);
  barrier(CLK_GLOBAL_MEM_FENCE);
  ++taken[ticket];
  FINISH();
}

kernel void look_back(RESULTS, global int *sums) {
  const int group = get_group_id(0);
  if (get_local_id(0) == 0) {
    int before = 0;
    while (group > 0 && (before = atomic_or(&sums[group - 1], 0)) == 0) {}
    atomic_xchg(&sums[group], before + group + 1);
  }
  FINISH();
}
