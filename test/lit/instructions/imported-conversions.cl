// Clang 22 leaves these conversions as imports. Doubles below 2^64 are 2048 apart, and halves above 2048 are 2 apart.
// RUN: %check-kernel 12xf64 f=1.5,-2.5 i=-3,2051 u=18446744073709551615 --global 1 \
// RUN:   --expect 0=1.5,-2.5,-3,2051,4294967293,2051,-2048,0,-3,2052,-3,2050

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void convert(global double2 *out, float2 f, int2 i, ulong u) {
  out[0] = convert_double2(convert_double2(f));
  out[1] = convert_double2(i);
  out[2] = convert_double2(as_uint2(i));
  out[3] = (double2)(convert_double_rtz(u), convert_double_rtp(u)) - 0x1p64;
  out[4] = convert_double2(convert_half2(i));
  out[5] = convert_double2(convert_half2_rtz(i));
}
