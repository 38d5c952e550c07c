// The kernels that the tests of the C++ API and of the OpenCL driver launch.

kernel void saxpy(float a, global const float *x, global float *y) {
  size_t i = get_global_id(0);
  y[i] += a * x[i];
}

// Gives another result if the order of launches changes.
kernel void append(global uint *digits, uint digit) { digits[get_global_id(0)] = digits[get_global_id(0)] * 10 + digit; }

// With `out` and `in` the same, each round sees the one before.
kernel void accumulate(global uint *out, global const uint *in, int rounds) {
  size_t i = get_global_id(0);
  for (int round = 0; round < rounds; round++) out[i] += in[i];
}

kernel void reverse(global int *data, local int *tile) {
  tile[get_local_id(0)] = data[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  data[get_global_id(0)] = tile[get_local_size(0) - 1 - get_local_id(0)];
}

kernel void ids(global ulong *out) { out[get_global_linear_id()] = get_global_id(0) + 1000 * get_global_id(1); }

typedef struct {
  char tag;
  double weight;
} Weighted;

kernel void values(global double *out, float3 vector, Weighted item, global int *optional) {
  *out = vector.x + vector.y + vector.z + item.tag * item.weight + (optional ? *optional : 0);
}

__attribute__((reqd_work_group_size(4, 2, 1))) kernel void fixed(global ulong *out) {
  out[get_global_linear_id()] = get_local_size(0) * 10 + get_local_size(1);
}

kernel void blend(read_only image2d_t in, sampler_t sampler, write_only image2d_t out) {
  int x = get_global_id(0);
  write_imagef(out, (int2)(x, 0), read_imagef(in, sampler, (float2)(x + 1, 0.5f)));
}

// Says that it runs, and ends when the host lets it.
kernel void handshake(volatile global int *flags) {
  atomic_xchg(&flags[0], 1);
  while (atomic_or(&flags[1], 0) == 0) {
  }
}

// The same as `accumulate`, with an input that it finds for itself.
kernel void accumulateIndirectly(global uint *out, global const ulong *table, int rounds) {
  size_t i = get_global_id(0);
  for (int round = 0; round < rounds; round++) out[i] += ((global const uint *)table[0])[i];
}

kernel void paintReal(write_only image2d_t image, float4 color) { write_imagef(image, (int2)0, color); }
kernel void paintSigned(write_only image2d_t image, int4 color) { write_imagei(image, (int2)0, color); }
kernel void paintUnsigned(write_only image2d_t image, uint4 color) { write_imageui(image, (int2)0, color); }

kernel void shape(global uint *out) {
  out[0] = get_local_size(0);
  out[1] = get_max_sub_group_size();
  out[2] = get_num_sub_groups();
}
