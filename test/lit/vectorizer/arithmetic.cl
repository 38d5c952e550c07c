// DEFINE: %{check} = %check-kernel failed:1xi32 ran:1xi32 --expect failed=0 --widths=64
// RUN: %{check} -k division in:4096xi32=random:-2147483648:2147483647 --global 2048 --expect ran=2048
// RUN: %{check} -k wrapping in:256xi32=iota start=2147483630 --global 100 --expect ran=100
// RUN: %{check} -k huge_ids --global 70 --offset 4294967290 --expect ran=70
// RUN: %{check} -k private_arrays in:256xi32=iota --global 99 --expect ran=99

#include "../groups/Inputs/check.h"

kernel void division(RESULTS, global const int *in) {
  const int id = get_global_id(0), a = in[id], b = in[id + 2048] >> (id & 31) | 1;
  if (b != -1) {
    const long rest = a - (long)(a / b) * b;
    CHECK(rest == a % b && abs(rest) < abs((long)b) && rest * a >= 0);
  }
  CHECK((uint)a / (uint)b == (ulong)(uint)a * 4 / ((ulong)(uint)b * 4));
  CHECK((ushort)a % (ushort)b == (ushort)a - (ushort)a / (ushort)b * (ushort)b);
  // The values are undefined, but nothing may trap.
  volatile int sink = a / (b & 2) + INT_MIN / (b | -2) + (long)a % (long)(b & 2);
  FINISH();
}

kernel void wrapping(RESULTS, global const int *in, int start) {
  const uint id = get_global_id(0);
  CHECK(in[(uchar)(id + 200)] == (id + 200) % 256);
  CHECK((in + 128)[(char)(id + 100)] == 128 + (id < 28 ? id + 100 : id - 156));
  if (id > 0) CHECK(in[id - 1] == id - 1);
  CHECK(in[clamp((int)(id + start), 0, 255)] == (id < 18 ? 255 : 0));
  FINISH();
}

kernel void huge_ids(RESULTS) {
  const size_t index = get_global_id(0) - get_global_offset(0);
  CHECK(index == get_global_linear_id() && (uint)get_global_id(0) == (uint)(index - 6));
  CHECK((get_global_id(0) >> 32) == (index >= 6));
  FINISH();
}

kernel void private_arrays(RESULTS, global const int *in) {
  const int id = get_global_id(0), n = in[20];
  short interleaved[32];
  union {
    int words[8];
    uchar bytes[32];
  } punned;
  for (int i = 0; i < n; ++i) interleaved[i] = id + i, punned.bytes[i] = i == id % n ? 1 : 0;
  CHECK(interleaved[id % n] == id + id % n && interleaved[n - 1] == id + 19);
  CHECK(punned.words[id % n / 4] == 1 << 8 * (id % 4));
  FINISH();
}
