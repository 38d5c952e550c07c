// In a partial sub-group, a ballot's bits count up to the size of a full one.
// RUN: %check-kernel --producers=weft out:3xu32 --global 3 --local 3 --expect out=2,5,7

__attribute__((intel_reqd_sub_group_size(8))) kernel void run(global uint *out) {
  const uint4 bits = (uint4)(0x1a0, 1, 1, 1);
  const uint results[] = {sub_group_ballot_bit_count(bits), sub_group_ballot_find_lsb(bits),
                          sub_group_ballot_find_msb(bits)};
  out[get_local_id(0)] = results[get_local_id(0)];
}
