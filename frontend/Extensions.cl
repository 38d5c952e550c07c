// The functions of Weft's extensions that are not in clang's own table. Their names all start with `intel_`.
// A program's options may define any macro, so names that are not reserved are only ever pasted.

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#define __WEFT_OVERLOAD __attribute__((__overloadable__))

#ifdef cl_intel_subgroups
#define __WEFT_SHUFFLE(T)                                                                                              \
  T __WEFT_OVERLOAD intel_sub_group_shuffle(T, uint);                                                                  \
  T __WEFT_OVERLOAD intel_sub_group_shuffle_xor(T, uint);                                                              \
  T __WEFT_OVERLOAD intel_sub_group_shuffle_up(T, T, uint);                                                            \
  T __WEFT_OVERLOAD intel_sub_group_shuffle_down(T, T, uint);
#define __WEFT_COMBINE(T, OPERATION)                                                                                   \
  T __WEFT_OVERLOAD intel_sub_group_reduce_##OPERATION(T);                                                             \
  T __WEFT_OVERLOAD intel_sub_group_scan_inclusive_##OPERATION(T);                                                     \
  T __WEFT_OVERLOAD intel_sub_group_scan_exclusive_##OPERATION(T);
#define __WEFT_BROADCAST(T) T __WEFT_OVERLOAD intel_sub_group_broadcast(T, uint);
#define __WEFT_UP_TO_8(F, T) F(T) F(T##2) F(T##3) F(T##4) F(T##8)
#define __WEFT_WIDE(T) __WEFT_UP_TO_8(__WEFT_SHUFFLE, T) __WEFT_SHUFFLE(T##16)
#define __WEFT_NARROW(T)                                                                                               \
  __WEFT_WIDE(T) __WEFT_UP_TO_8(__WEFT_BROADCAST, T)                                                                   \
  __WEFT_COMBINE(T, add) __WEFT_COMBINE(T, min) __WEFT_COMBINE(T, max)
__WEFT_NARROW(char) __WEFT_NARROW(uchar) __WEFT_NARROW(short) __WEFT_NARROW(ushort)
__WEFT_WIDE(int) __WEFT_WIDE(uint) __WEFT_WIDE(float)
__WEFT_SHUFFLE(long) __WEFT_SHUFFLE(ulong) __WEFT_SHUFFLE(half) __WEFT_SHUFFLE(double)

#ifdef __opencl_c_read_write_images
#define __WEFT_IF_READ_WRITE(DECLARATION) DECLARATION
#else
#define __WEFT_IF_READ_WRITE(DECLARATION)
#endif
#define __WEFT_BLOCK(T, ENDING, N)                                                                                     \
  T##N __WEFT_OVERLOAD intel_sub_group_block_read##ENDING##N(const __global T *);                                      \
  T##N __WEFT_OVERLOAD intel_sub_group_block_read##ENDING##N(__read_only image2d_t, int2);                             \
  __WEFT_IF_READ_WRITE(T##N __WEFT_OVERLOAD intel_sub_group_block_read##ENDING##N(__read_write image2d_t, int2);)      \
  void __WEFT_OVERLOAD intel_sub_group_block_write##ENDING##N(__global T *, T##N);                                     \
  void __WEFT_OVERLOAD intel_sub_group_block_write##ENDING##N(__write_only image2d_t, int2, T##N);                     \
  __WEFT_IF_READ_WRITE(void __WEFT_OVERLOAD intel_sub_group_block_write##ENDING##N(__read_write image2d_t, int2, T##N);)
#define __WEFT_BLOCKS(T, ENDING)                                                                                       \
  __WEFT_BLOCK(T, ENDING, ) __WEFT_BLOCK(T, ENDING, 2) __WEFT_BLOCK(T, ENDING, 4) __WEFT_BLOCK(T, ENDING, 8)
__WEFT_BLOCKS(uint, ) __WEFT_BLOCKS(uint, _ui) __WEFT_BLOCKS(uchar, _uc) __WEFT_BLOCKS(ushort, _us)
__WEFT_BLOCKS(ulong, _ul) __WEFT_BLOCK(uchar, _uc, 16) __WEFT_BLOCK(ushort, _us, 16) __WEFT_BLOCK(ulong, _ul, 16)
#endif

#define __WEFT_BFLOAT16(N)                                                                                             \
  ushort##N __WEFT_OVERLOAD intel_convert_bfloat16##N##_as_ushort##N(float##N);                                        \
  float##N __WEFT_OVERLOAD intel_convert_as_bfloat16##N##_float##N(ushort##N);
__WEFT_BFLOAT16() __WEFT_BFLOAT16(2) __WEFT_BFLOAT16(3) __WEFT_BFLOAT16(4) __WEFT_BFLOAT16(8) __WEFT_BFLOAT16(16)

#pragma OPENCL EXTENSION cl_khr_fp16 : disable
