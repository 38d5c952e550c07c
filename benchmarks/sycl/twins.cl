// The kernels of Kernels.h as one would write them in OpenCL C. All have the same parameters.

kernel void stream(global float *out, global const float *a, global const float *b, int n) {
  size_t i = get_global_id(0);
  out[i] = a[i] + 0.4f * b[i];
}

kernel void stencil(global float *out, global const float *u, global const float *unused, int n) {
  int i = (get_global_id(1) + 1) * n + get_global_id(0) + 1;
  out[i] = 0.2f * (u[i] + u[i - 1] + u[i + 1] + u[i - n] + u[i + n]);
}

kernel void matrix_product(global float *out, global const float *a, global const float *b, int n) {
  local float tileOfA[16][16], tileOfB[16][16];
  int y = get_local_id(1), x = get_local_id(0), row = get_global_id(1), column = get_global_id(0);
  float sum = 0;
  for (int base = 0; base < n; base += 16) {
    tileOfA[y][x] = row < n && base + x < n ? a[row * n + base + x] : 0;
    tileOfB[y][x] = base + y < n && column < n ? b[(base + y) * n + column] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < 16; ++k) sum += tileOfA[y][k] * tileOfB[k][x];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (row < n && column < n) out[row * n + column] = sum;
}

// Each group sums a run of its own, as in DPC++. The total is right only in the first launch, since nothing
// clears it.
kernel void reduction(global atomic_uint *out, global const float *a, global const float *b, int n) {
  float sum = 0;
  int share = n / get_num_groups(0), start = get_group_id(0) * share;
  int end = get_group_id(0) == get_num_groups(0) - 1 ? n : start + share;
  for (int i = start + get_local_id(0); i < end; i += get_local_size(0)) sum += a[i] * b[i];
  sum = work_group_reduce_add(sum);
  if (get_local_id(0) != 0) return;
  uint seen = atomic_load(out);
  while (!atomic_compare_exchange_weak(out, &seen, as_uint(as_float(seen) + sum))) {}
}

kernel void nbody(global float4 *out, global const float4 *bodies, global const float4 *unused, int n) {
  float4 self = bodies[get_global_id(0)];
  float3 sum = 0;
  for (int j = 0; j < n; ++j) {
    float3 d = bodies[j].xyz - self.xyz;
    float inverse = rsqrt(dot(d, d) + 0.01f);
    sum += d * (bodies[j].w * inverse * inverse * inverse);
  }
  out[get_global_id(0)] = (float4)(sum, 0);
}

__attribute__((intel_reqd_sub_group_size(16)))
kernel void scan(global float *out, global const float *in, global const float *unused, int n) {
  local float totals[16];
  int i = get_global_id(0), lane = get_sub_group_local_id(), place = get_sub_group_id();
  float sum = sub_group_scan_inclusive_add(i < n ? in[i] : 0);
  if (lane == 15) totals[place] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (place == 0) totals[lane] = sub_group_scan_exclusive_add(totals[lane]);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (i < n) out[i] = sum + totals[place];
}

kernel void hierarchical(global float *out, global const float *in, global const float *unused, int n) {
  local float sums[256];
  int i = get_global_id(0), lane = get_local_id(0);
  sums[lane] = i < n ? in[i] : 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int step = 128; step > 0; step /= 2) {
    if (lane < step) sums[lane] += sums[lane + step];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (lane == 0) out[get_group_id(0)] = sums[0];
}
