// A kernel for each builtin that is timed. A work-item applies it four times, so that memory is not the limit.
//
// All have the same parameters. `first` and `second` hold numbers in (0, 1), as doubles for the kernels whose names
// end in _double and otherwise as floats. `words` holds random bits.

#define KERNEL(name, Out, In)                                                                                          \
  kernel void name(global Out *out, global const In *first, global const In *second, global const uint *words)

/// Sums `expression` over four pairs of `x` in (low, high) and `y` in (0.5, 4).
#define OF_REALS(name, Out, Real, low, high, expression)                                                               \
  KERNEL(name, Out, Real) {                                                                                            \
    const size_t id = get_global_id(0);                                                                                \
    Out sum = 0;                                                                                                       \
    _Pragma("unroll") for (int k = 0; k < 4; ++k) {                                                                    \
      const Real x = first[id] * (Real)((high - low) * (1 - k / 8.0)) + (Real)(low);                                   \
      const Real y = second[id] * (Real)(3.5 - k / 2.0) + (Real)0.5;                                                   \
      const int n = (words[id] >> 4 * k & 7) + 2;                                                                      \
      Real part, extra;                                                                                                \
      int whole;                                                                                                       \
      sum += expression;                                                                                               \
    }                                                                                                                  \
    out[id] = sum;                                                                                                     \
  }

// A driver may define a builtin's name as a macro, so each of these pastes the name itself.
#define FLOAT(name, low, high, expression) OF_REALS(name##_float, float, float, low, high, expression)
#define PAIR(inFloat, inDouble, low, high, expression)                                                                 \
  OF_REALS(inFloat, float, float, low, high, expression)                                                               \
  OF_REALS(inDouble, double, double, low, high, expression)
#define BOTH(name, low, high, expression) PAIR(name##_float, name##_double, low, high, expression)
#define UNARY(name, low, high) PAIR(name##_float, name##_double, low, high, name(x))
#define BINARY(name, low, high) PAIR(name##_float, name##_double, low, high, name(x, y))

UNARY(acos, -1, 1)
UNARY(acosh, 1, 100)
UNARY(acospi, -1, 1)
UNARY(asin, -1, 1)
UNARY(asinh, -100, 100)
UNARY(asinpi, -1, 1)
UNARY(atan, -10, 10)
UNARY(atanh, -1, 1)
UNARY(atanpi, -10, 10)
UNARY(cbrt, -100, 100)
UNARY(ceil, -100, 100)
UNARY(cos, -100, 100)
UNARY(cosh, -20, 20)
UNARY(cospi, -100, 100)
UNARY(degrees, -100, 100)
UNARY(erf, -4, 4)
UNARY(erfc, -4, 8)
UNARY(exp, -20, 20)
UNARY(exp10, -20, 20)
UNARY(exp2, -20, 20)
UNARY(expm1, -5, 5)
UNARY(fabs, -100, 100)
UNARY(floor, -100, 100)
UNARY(ilogb, 0, 100)
UNARY(lgamma, -10, 30)
UNARY(log, 0, 100)
UNARY(log10, 0, 100)
UNARY(log1p, -1, 10)
UNARY(log2, 0, 100)
UNARY(logb, 0, 100)
UNARY(radians, -100, 100)
UNARY(rint, -100, 100)
UNARY(round, -100, 100)
UNARY(rsqrt, 0, 100)
UNARY(sign, -100, 100)
UNARY(sin, -100, 100)
UNARY(sinh, -20, 20)
UNARY(sinpi, -100, 100)
UNARY(sqrt, 0, 100)
UNARY(tan, -100, 100)
UNARY(tanh, -5, 5)
UNARY(tanpi, -100, 100)
UNARY(tgamma, -10, 30)
UNARY(trunc, -100, 100)
BINARY(atan2, -10, 10)
BINARY(atan2pi, -10, 10)
BINARY(copysign, -100, 100)
BINARY(fdim, -5, 5)
BINARY(fmax, -5, 5)
BINARY(fmin, -5, 5)
BINARY(fmod, -100, 100)
BINARY(hypot, -100, 100)
BINARY(maxmag, -5, 5)
BINARY(minmag, -5, 5)
BINARY(nextafter, -5, 5)
BINARY(pow, 0, 100)
BINARY(powr, 0, 100)
BINARY(remainder, -100, 100)
BINARY(step, -5, 5)
BOTH(clamp, -5, 5, clamp(x, -y, y))
BOTH(fma, -5, 5, fma(x, y, x))
BOTH(ldexp, -100, 100, ldexp(x, n))
BOTH(mad, -5, 5, mad(x, y, x))
BOTH(mix, 0, 1, mix(y, -y, x))
BOTH(pown, -10, 10, pown(x, n))
BOTH(rootn, 0, 100, rootn(x, n))
BOTH(smoothstep, -5, 5, smoothstep(-y, y, x))
BOTH(fract, -100, 100, (part = fract(x, &extra), part + extra))
BOTH(frexp, -100, 100, (part = frexp(x, &whole), part + whole))
BOTH(lgamma_r, -10, 30, (part = lgamma_r(x, &whole), part + whole))
BOTH(modf, -100, 100, (part = modf(x, &extra), part + extra))
BOTH(remquo, -100, 100, (part = remquo(x, y, &whole), part + whole))
BOTH(sincos, -100, 100, (part = sincos(x, &extra), part + extra))

FLOAT(native_cos, -100, 100, native_cos(x))
FLOAT(native_divide, -100, 100, native_divide(x, y))
FLOAT(native_exp, -20, 20, native_exp(x))
FLOAT(native_exp10, -20, 20, native_exp10(x))
FLOAT(native_exp2, -20, 20, native_exp2(x))
FLOAT(native_log, 0, 100, native_log(x))
FLOAT(native_log10, 0, 100, native_log10(x))
FLOAT(native_log2, 0, 100, native_log2(x))
FLOAT(native_powr, 0, 100, native_powr(x, y))
FLOAT(native_recip, 0, 100, native_recip(x))
FLOAT(native_rsqrt, 0, 100, native_rsqrt(x))
FLOAT(native_sin, -100, 100, native_sin(x))
FLOAT(native_sqrt, 0, 100, native_sqrt(x))
FLOAT(native_tan, -100, 100, native_tan(x))

FLOAT(cross, -5, 5, dot(cross((float3)(x, y, 1), (float3)(y, 2, x)), (float3)(y, x, 3)))
FLOAT(length, -5, 5, length((float4)(x, y, x + y, 1)))
FLOAT(normalize, -5, 5, dot(normalize((float4)(x, y, x + y, 1)), (float4)(1, 2, 3, 4)))

OF_REALS(convert_uchar_sat_rte_float, uint, float, -100, 400, convert_uchar_sat_rte(x))
OF_REALS(convert_int_sat_float, uint, float, -4e9, 4e9, convert_int_sat(x))
OF_REALS(convert_uint_sat_rtp_float, uint, float, -1e9, 8e9, convert_uint_sat_rtp(x))
OF_REALS(convert_int_rtn_double, uint, double, -1e9, 1e9, convert_int_rtn(x))
OF_REALS(convert_long_sat_rte_double, ulong, double, -2e19, 2e19, convert_long_sat_rte(x))
OF_REALS(convert_float_rtz_double, float, double, -100, 100, convert_float_rtz(x))

/// Sums `expression` over four random `a` and `b`.
#define OF_WORDS(name, Out, expression)                                                                                \
  KERNEL(name, Out, uint) {                                                                                            \
    const size_t id = get_global_id(0);                                                                                \
    Out sum = 0;                                                                                                       \
    _Pragma("unroll") for (int k = 0; k < 4; ++k) {                                                                    \
      const uint a = words[id] ^ 0x9e3779b9U * k, b = first[id] + 0x7f4a7c15U * k;                                     \
      sum += expression;                                                                                               \
    }                                                                                                                  \
    out[id] = sum;                                                                                                     \
  }

OF_WORDS(convert_float_rtp_int, float, convert_float_rtp((int)a))
OF_WORDS(convert_float_rtz_ulong, float, convert_float_rtz(upsample(a, b)))
OF_WORDS(convert_short_sat_int, int, convert_short_sat((int)a >> 14))
OF_WORDS(abs_diff_int, uint, abs_diff((int)a, (int)b))
OF_WORDS(add_sat_int, uint, add_sat((int)a, (int)b))
OF_WORDS(clz_uint, uint, clz(a))
OF_WORDS(hadd_uint, uint, hadd(a, b))
OF_WORDS(mad_sat_int, uint, mad_sat((int)a >> 14, (int)b >> 14, (int)a))
OF_WORDS(mul_hi_uint, uint, mul_hi(a, b))
OF_WORDS(mul_hi_ulong, ulong, mul_hi(upsample(a, b), upsample(b, a)))
OF_WORDS(popcount_uint, uint, popcount(a))
OF_WORDS(rotate_uint, uint, rotate(a, b))

KERNEL(vload_half_float, float, half) { out[get_global_id(0)] = vload_half(get_global_id(0), first); }
KERNEL(vstore_half_float, half, float) { vstore_half(first[get_global_id(0)], get_global_id(0), out); }
KERNEL(vstore_half_rtz_float, half, float) { vstore_half_rtz(first[get_global_id(0)], get_global_id(0), out); }

OF_WORDS(work_group_reduce_add_uint, uint, work_group_reduce_add(a))
OF_WORDS(work_group_reduce_max_float, float, work_group_reduce_max((float)a))
OF_WORDS(work_group_scan_inclusive_add_uint, uint, work_group_scan_inclusive_add(a))
OF_WORDS(work_group_scan_exclusive_add_float, float, work_group_scan_exclusive_add((float)a))
OF_WORDS(work_group_broadcast_uint, uint, work_group_broadcast(a, (size_t)k))
OF_WORDS(work_group_any_int, int, work_group_any(a < 0x1000000))
OF_WORDS(sub_group_reduce_add_uint, uint, sub_group_reduce_add(a))
OF_WORDS(sub_group_reduce_min_float, float, sub_group_reduce_min((float)a))
OF_WORDS(sub_group_scan_inclusive_add_uint, uint, sub_group_scan_inclusive_add(a))
OF_WORDS(sub_group_broadcast_uint, uint, sub_group_broadcast(a, k))
OF_WORDS(sub_group_all_int, int, sub_group_all(a > 0x1000000))
OF_WORDS(sub_group_shuffle_uint, uint, sub_group_shuffle(a, b & 7))
OF_WORDS(sub_group_shuffle_xor_uint, uint, sub_group_shuffle_xor(a, 1 + k))
OF_WORDS(sub_group_ballot_uint, uint, sub_group_ballot(a & 1).x)

/// Each work-item makes one update, at a random place among many or at one for all.
#define ATOMIC(name, update)                                                                                           \
  KERNEL(name, uint, uint) {                                                                                           \
    const uint word = words[get_global_id(0)];                                                                         \
    update;                                                                                                            \
  }

ATOMIC(atomic_add_scattered, atomic_add(&out[word & 0xffff], word))
ATOMIC(atomic_add_one_place, atomic_add(out, word))
ATOMIC(atomic_inc_for_index, out[1 + (atomic_inc(out) & 0xffff)] = word)
ATOMIC(atomic_max_scattered, atomic_max(&out[word & 0xffff], word))
ATOMIC(atomic_xchg_own, atomic_xchg(&out[get_global_id(0)], word))
ATOMIC(atomic_cmpxchg_own, atomic_cmpxchg(&out[get_global_id(0)], word, ~word))

KERNEL(atomic_add_local, uint, uint) {
  local uint counts[256];
  counts[get_local_id(0)] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_add(&counts[words[get_global_id(0)] & 255], 3);
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = counts[get_local_id(0)];
}
