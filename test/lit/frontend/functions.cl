// The functions whose translation is more than a change of name, or depends on a sign that LLVM's types don't have.
// Each kernel prints the lines whose checks fail.
//
// RUN: %check-kernel --producers=weft -k signs one=1 --global 1 | count 0
// RUN: %check-kernel --producers=weft -k relations one=1 --global 1 | count 0
// RUN: %check-kernel --producers=weft -k conversions one=1 --global 1 | count 0
// RUN: %check-kernel --producers=weft -k bits one=1 --global 1 | count 0
// RUN: %check-kernel --producers=weft -k dots one=1 --global 1 | count 0
// RUN: %check-kernel --producers=weft -k atomics one=1 --global 1 | count 0
// RUN: %check-kernel --producers=weft -k subGroups --global 8 --local 8 | count 0
// RUN: spirv-run %s --build-options=-cl-std=CL3.0 -k signs one=2 --global 1 | grep "line [0-9]* fails"

#define EXPECT(condition) if (!(condition)) printf("line %d fails\n", __LINE__)

kernel void signs(int one) {
  EXPECT(min(-one, 1) == -1 && min((uint)-one, 1U) == 1);
  EXPECT(all(max((uchar2)(200, 0), (uchar)one) == (uchar2)(200, 1)));
  EXPECT(all(clamp((float2)(-3, 3), -1.0f, (float)one) == (float2)(-1, 1)));
  EXPECT(abs((char)-one) == 1 && abs((uchar)-one) == 255);
  EXPECT(mul_hi(-one, 2) == -1 && mul_hi((uint)-one, 2U) == 1);
}

kernel void relations(float one) {
  float4 kinds = (float4)(-1, INFINITY, NAN, FLT_MIN / 2) * one;
  EXPECT(all(isnan(kinds) == (int4)(0, 0, -1, 0)) && isnan(kinds.z) == 1);
  EXPECT(all(isinf(kinds) == (int4)(0, -1, 0, 0)));
  EXPECT(all(isfinite(kinds) == (int4)(-1, 0, 0, -1)));
  EXPECT(all(isnormal(kinds) == (int4)(-1, 0, 0, 0)));
  EXPECT(all(signbit(convert_double2(kinds.xy)) == (long2)(-1, 0)));
  EXPECT(all(isnotequal(kinds, kinds) == (int4)(0, 0, -1, 0)) && !any(islessgreater(kinds, kinds)));
  EXPECT(any((char3)(1, 1, -one)) == 1 && all((char3)(-1, 1, -one)) == 0 && any((int)one) == 0);
}

kernel void conversions(int one) {
  EXPECT(convert_long(-one) == -1 && convert_long((uint)-one) == UINT_MAX);
  EXPECT(convert_uchar_sat(-one) == 0 && convert_uchar_sat((uint)-one) == 255);
  EXPECT(convert_char_sat(-200 * one) == -128 && convert_int_sat((uint)-one) == INT_MAX);
  EXPECT(convert_int(-1.5f * one) == -1 && convert_int_rtn(-1.5f * one) == -2 && convert_uint_sat_rte(-1.5f * one) == 0);
  EXPECT(convert_float_rtz((uint)-one) == 0x1.fffffep31f && convert_float(-one) == -1);
  EXPECT(convert_float_rtp(one + 0x1p-40) == 1 + FLT_EPSILON);
  ushort8 storage = 0;
  vstorea_half3_rtp((float3)(one + FLT_EPSILON), 1, (half *)&storage);
  EXPECT(storage.s3 == 0 && storage.s4 == 0x3c01 && vload_half(6, (half *)&storage) == 1 + 0x1p-10f);
}

kernel void bits(uint one) {
  EXPECT(bitfield_insert(0xffffU, 0x10U, 4, 4 * one) == 0xff0f);
  EXPECT(bitfield_insert(1, 2, 0, 32 * one) == 2 && bitfield_insert(1, 2, 32, one - 1) == 1);
  EXPECT(all(bitfield_extract_signed((uchar2)(0x70, 0x38), 3, 4 * one) == (char2)(-2, 7)));
  EXPECT(bitfield_extract_unsigned(-1L, 60, 4 * one) == 15 && bitfield_extract_signed(-1, 3, one - 1) == 0);
  EXPECT(bit_reverse((ushort)one) == 0x8000);
}

kernel void dots(int one) {
  EXPECT(dot((uchar4)(255 * one), (uchar4)(255)) == 4 * 255 * 255 && dot((char4)(-one), (char4)(-1)) == 4);
  EXPECT(dot((uchar4)(200 * one), (char4)(-1)) == -800 && dot((char4)(-one), (uchar4)(200)) == -800);
  EXPECT(dot_4x8packed_us_int(200 * one, 255) == -200 && dot_4x8packed_su_int(200 * one, 255) == -56 * 255);
  EXPECT(dot_acc_sat((char4)(one), (char4)(1), INT_MAX - 1) == INT_MAX);
  EXPECT(dot_acc_sat_4x8packed_uu_uint(2 * one, 3, 4) == 10);
}

kernel void atomics(int one) {
  local atomic_uint counter;
  local atomic_float real;
  local atomic_flag flag;
  atomic_init(&counter, -one);
  EXPECT(atomic_fetch_min_explicit(&counter, 5, memory_order_acq_rel, memory_scope_work_group) == UINT_MAX);
  uint expected = 4;
  EXPECT(!atomic_compare_exchange_strong(&counter, &expected, 9) && expected == 5);
  EXPECT(atomic_compare_exchange_strong(&counter, &expected, 9) && atomic_load(&counter) == 9);
  atomic_store(&real, -0.0f);
  float zero = 0;
  EXPECT(!atomic_compare_exchange_strong(&real, &zero, 1) && signbit(zero));
  atomic_flag_clear(&flag);
  EXPECT(!atomic_flag_test_and_set(&flag) && atomic_flag_test_and_set(&flag));
}

kernel __attribute__((intel_reqd_sub_group_size(8))) void subGroups(void) {
  uint lane = get_sub_group_local_id();
  EXPECT(sub_group_reduce_max(lane - 1) == UINT_MAX && sub_group_reduce_max((int)lane - 1) == 6);
  EXPECT(sub_group_non_uniform_reduce_logical_and(1 << lane) == 1 && sub_group_non_uniform_reduce_and(1 << lane) == 0);
  EXPECT(sub_group_clustered_reduce_add(lane, 2) == (lane | 1) * 2 - 1);
  EXPECT(sub_group_ballot_exclusive_scan(sub_group_ballot(lane & 2)) == lane / 4 * 2 + (lane % 4 == 3));
  EXPECT(sub_group_rotate(lane, 3) == (lane + 3) % 8 && sub_group_clustered_rotate(lane, 1, 2) == (lane ^ 1));
  EXPECT(sub_group_elect() == (lane == 0));
}
