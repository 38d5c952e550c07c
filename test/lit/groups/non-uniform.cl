// DEFINE: %{check} = %check-kernel failed:1xi32 ran:1xi32 --expect failed=0 --global 64 --local 32 --expect ran=64
// RUN: %{check} -DSIZE=8
// RUN: %{check} -DSIZE=32

#include "Inputs/check.h"

bool isActive(int lane) { return lane % 3 != 0; }

__attribute__((intel_reqd_sub_group_size(SIZE))) kernel void run(RESULTS) {
  const uint lane = get_sub_group_local_id(), first = get_local_id(0) - lane;
  const int x = valueOf(first + lane);
  CHECK(sub_group_shuffle(x, (lane * 3 + 1) % SIZE) == valueOf(first + (lane * 3 + 1) % SIZE));
  CHECK(sub_group_shuffle_xor((double)x, 5) == valueOf(first + (lane ^ 5)));
  const short up = sub_group_shuffle_up((short)x, 2), down = sub_group_shuffle_down((short)x, 3);
  CHECK(lane < 2 || up == valueOf(first + lane - 2));
  CHECK(lane + 3 >= SIZE || down == valueOf(first + lane + 3));
  CHECK(get_sub_group_eq_mask().x == 1u << lane && get_sub_group_lt_mask().x == (1u << lane) - 1);
  CHECK((get_sub_group_ge_mask().x | get_sub_group_le_mask().x) == ~0u >> (32 - SIZE));
  CHECK(get_sub_group_gt_mask().x == (~0u >> (32 - SIZE) & ~1u << lane) && get_sub_group_gt_mask().y == 0);

  if (isActive(lane)) {
    uint positive = 0;
    int sum = 0, product = 1, bits = 0, cluster = 0, leastBefore = INT_MAX;
    for (int other = 0; other < SIZE; ++other) {
      if (!isActive(other)) continue;
      const int y = valueOf(first + other);
      positive |= (uint)(y > 0) << other, sum += y, product *= y & 1 ? -1 : 1, bits ^= y;
      if (other / 4 == lane / 4) cluster += y;
      if (other < lane) leastBefore = min(leastBefore, y);
    }
    CHECK(sub_group_elect() == (lane == 1));
    CHECK(sub_group_broadcast_first(x) == valueOf(first + 1));
    CHECK(sub_group_non_uniform_broadcast(x, 4) == valueOf(first + 4));
    CHECK(sub_group_non_uniform_all(isActive(lane)));
    CHECK(!sub_group_non_uniform_any(lane == 3));
    CHECK(sub_group_non_uniform_all_equal((int)isActive(lane)));
    CHECK(!sub_group_non_uniform_all_equal((float)lane));
    CHECK(sub_group_non_uniform_reduce_add(x) == sum);
    CHECK(sub_group_non_uniform_reduce_mul(x & 1 ? -1.0f : 1.0f) == product);
    CHECK(sub_group_non_uniform_reduce_xor(x) == bits);
    CHECK(sub_group_non_uniform_scan_exclusive_min(x) == leastBefore);
    CHECK(sub_group_clustered_reduce_add(x, 4) == cluster);

    const uint4 ballot = sub_group_ballot(x > 0);
    CHECK(ballot.x == positive && ballot.y == 0);
    CHECK(sub_group_inverse_ballot(ballot) == (x > 0));
    CHECK(sub_group_ballot_bit_extract(ballot, 2) == (positive >> 2 & 1));
    CHECK(sub_group_ballot_bit_count(ballot) == popcount(positive));
    CHECK(sub_group_ballot_exclusive_scan(ballot) == popcount(positive & ((1u << lane) - 1)));
    CHECK(sub_group_ballot_inclusive_scan(ballot) == popcount(positive & ((2u << lane) - 1)));
    CHECK(sub_group_ballot_find_lsb(ballot) == ctz(positive) && sub_group_ballot_find_msb(ballot) == 31 - clz(positive));
  }
  FINISH();
}
