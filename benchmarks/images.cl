// Kernels that read one image and write another of the same size and format.

constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
constant sampler_t linear = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR;
constant sampler_t stretched = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;

int2 place() { return (int2)(get_global_id(0), get_global_id(1)); }

kernel void invert(read_only image2d_t in, write_only image2d_t out) {
  write_imagef(out, place(), 1 - read_imagef(in, nearest, place()));
}

kernel void blur(read_only image2d_t in, write_only image2d_t out) {
  float4 sum = 0;
  for (int y = -1; y <= 1; ++y)
    for (int x = -1; x <= 1; ++x) sum += read_imagef(in, nearest, place() + (int2)(x, y));
  write_imagef(out, place(), sum * (1.0f / 9));
}

kernel void zoom(read_only image2d_t in, write_only image2d_t out) {
  const float2 share = (convert_float2(place()) + 0.5f) / convert_float2(get_image_dim(out));
  write_imagef(out, place(), read_imagef(in, stretched, share * 0.7f));
}

kernel void turn(read_only image2d_t in, write_only image2d_t out) {
  const float2 middle = convert_float2(get_image_dim(in)) / 2, from = convert_float2(place()) - middle;
  const float2 turned = (float2)(0.8f * from.x - 0.6f * from.y, 0.6f * from.x + 0.8f * from.y);
  write_imagef(out, place(), read_imagef(in, linear, middle + turned));
}
