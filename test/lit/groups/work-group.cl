// DEFINE: %{check} = %check-kernel failed:1xi32 ran:1xi32 --expect failed=0
// RUN: %{check} -DT=int -DLOW=INT_MIN -DHIGH=INT_MAX --global 100 --local 37 --expect ran=100
// RUN: %{check} -DT=float -DLOW=-INFINITY -DHIGH=INFINITY --global 32,6,2 --local 16,3,2 --expect ran=384
// RUN: %{check} -DT=ulong -DLOW=0 -DHIGH=ULONG_MAX --global 5,2 --local 1,2 --expect ran=10 --producers=clang22-O2

#include "Inputs/check.h"

kernel void run(RESULTS) {
  const int own = get_local_linear_id(), count = get_local_size(0) * get_local_size(1) * get_local_size(2);
  const int shift = get_group_id(0);
  const T x = valueOf(own + shift);
  T sum = 0, least = HIGH, most = LOW, sumBefore, leastBefore, mostBefore;
  for (int other = 0; other < count; ++other) {
    if (other == own) sumBefore = sum, leastBefore = least, mostBefore = most;
    const T y = valueOf(other + shift);
    sum += y, least = y < least ? y : least, most = y > most ? y : most;
  }
  CHECK(work_group_reduce_add(x) == sum);
  CHECK(work_group_reduce_min(x) == least);
  CHECK(work_group_reduce_max(x) == most);
  CHECK(work_group_scan_exclusive_add(x) == sumBefore);
  CHECK(work_group_scan_exclusive_min(x) == leastBefore);
  CHECK(work_group_scan_exclusive_max(x) == mostBefore);
  CHECK(work_group_scan_inclusive_add(x) == sumBefore + x);
  CHECK(work_group_all(own < count));
  CHECK(!work_group_all(own > 0));
  CHECK(work_group_any(own == count - 1));
  CHECK(!work_group_any(own == count));
  for (int z = 0; z < get_local_size(2); ++z)
    CHECK(work_group_broadcast(x, get_local_size(0) - 1, get_local_size(1) - 1, z) ==
          (T)valueOf((z + 1) * get_local_size(0) * get_local_size(1) - 1 + shift));
  FINISH();
}
