// DEFINE: %{check} = %check-kernel failed:1xi32 ran:1xi32 --expect failed=0
// RUN: %{check} -DSIZE=8 -DT=long --global 10,6 --local 5,3 --expect ran=60
// RUN: %{check} -DSIZE=16 -DT=float --global 128 --local 64 --expect ran=128
// RUN: %{check} -DSIZE=32 -DT=int --global 150 --local 75 --expect ran=150

#include "Inputs/check.h"

__attribute__((intel_reqd_sub_group_size(SIZE))) kernel void run(RESULTS) {
  const int own = get_local_linear_id(), count = get_local_size(0) * get_local_size(1);
  const int lane = own % SIZE, first = own - lane, size = min(SIZE, count - first);
  CHECK(get_sub_group_local_id() == lane && get_sub_group_id() == own / SIZE);
  CHECK(get_sub_group_size() == size && get_max_sub_group_size() == SIZE);
  CHECK(get_num_sub_groups() == (count + SIZE - 1) / SIZE);

  const T x = valueOf(own);
  T sum = 0, most = -100, sumBefore;
  for (int other = 0; other < size; ++other) {
    if (other == lane) sumBefore = sum;
    sum += valueOf(first + other), most = max(most, (T)valueOf(first + other));
  }
  CHECK(sub_group_reduce_add(x) == sum);
  CHECK(sub_group_reduce_max(x) == most);
  CHECK(sub_group_scan_exclusive_add(x) == sumBefore);
  CHECK(sub_group_scan_inclusive_add(x) == sumBefore + x);
  CHECK(sub_group_broadcast(x, size - 1) == valueOf(first + size - 1));
  CHECK(sub_group_all(lane < size));
  CHECK(sub_group_any(lane == size - 1));
  CHECK(!sub_group_any(lane == size));

  local int shared[128];
  shared[own] = own;
  sub_group_barrier(CLK_LOCAL_MEM_FENCE);
  CHECK(shared[first + size - 1 - lane] == first + size - 1 - lane);
  FINISH();
}
