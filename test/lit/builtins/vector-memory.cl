// Packed vectors of three leave no gaps, and aligned ones of half leave one that is not written.
// Clang 22 is left out: it emits vloada_half3 as vload_half3.
// RUN: %check-kernel --producers=clang15-O0,clang15-O2 --global 2 \
// RUN:   in:8xf32=1,2,3,4,5,6,7,1.0006 packed:8xf32=-1 halves:12xf16=-1 back:8xf32 \
// RUN:   --expect packed=-1,2,4,6,8,10,12,-1 --expect halves=1,2,3,-1,4,5,6,-1,1,1.001,1,1.001 \
// RUN:   --expect back=1,2,3,0,4,5,6,0

kernel void run(global const float *in, global float *packed, global half *halves, global float4 *back) {
  const size_t id = get_global_id(0);
  const float3 value = vload3(id, in);
  vstore3(2 * value, id, packed + 1);
  vstorea_half3(value, id, halves);
  vstore_half_rtz(in[7], 8 + 2 * id, halves);
  vstore_half_rtp(in[7] - 0.0005f, 9 + 2 * id, halves);
  back[id] = (float4)(vloada_half3(id, halves), 0);
  prefetch(in, 8);
}
