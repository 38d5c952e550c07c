// A constant sampler that passes through a function, and the queries. Clang 22 forgets to add the 0x10D0 by which
// OpenCL's channel types differ from SPIR-V's.
// RUN: %python -c "import numpy; numpy.save('%t.npy', numpy.arange(24, dtype='f4').reshape(2, 3, 4))"
// RUN: %check-kernel image=@%t.npy out:8xf32 facts:4xi32 --global 2 \
// RUN:   --expect out=8,9,10,11,12,13,14,15 --expect facts=3,2,1,1

constant sampler_t smooth = CLK_FILTER_LINEAR | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_NORMALIZED_COORDS_FALSE;

__attribute__((noinline)) float4 between(read_only image2d_t image, sampler_t sampler, float x) {
  return read_imagef(image, sampler, (float2)(x, 1));
}

kernel void run(read_only image2d_t image, global float4 *out, global int4 *facts) {
  out[get_global_id(0)] = between(image, smooth, get_global_id(0) + 1);
  if (get_global_id(0) == 0)
    *facts = (int4)(get_image_width(image), get_image_height(image), get_image_channel_order(image) == CLK_RGBA,
                    get_image_channel_data_type(image) % 16 == CLK_FLOAT % 16);
}
