// Kernels that sample each kind of image at given coordinates, and that read and write a row of texels.

#define KERNELS(Name, Image, axes)                                                                                     \
  kernel void sample##Name(global float4 *out, read_only Image image, global const float4 *at, sampler_t sampler) {    \
    out[get_global_id(0)] = read_imagef(image, sampler, at[get_global_id(0)].axes);                                    \
  }                                                                                                                    \
  kernel void fetch##Name(global float4 *out, read_only Image image, global const int4 *at, sampler_t sampler) {       \
    out[get_global_id(0)] = read_imagef(image, sampler, at[get_global_id(0)].axes);                                    \
  }

KERNELS(Line, image1d_t, x)
KERNELS(Lines, image1d_array_t, xy)
KERNELS(Plane, image2d_t, xy)
KERNELS(Planes, image2d_array_t, xyzw)
KERNELS(Volume, image3d_t, xyzw)

#define ROW_KERNELS(Name, Color, suffix)                                                                               \
  kernel void read##Name(global Color *out, read_only image2d_t image) {                                               \
    out[get_global_id(0)] = read_image##suffix(image, (int2)(get_global_id(0), 0));                                    \
  }                                                                                                                    \
  kernel void write##Name(global const Color *in, write_only image2d_t image) {                                        \
    write_image##suffix(image, (int2)(get_global_id(0), 0), in[get_global_id(0)]);                                     \
  }

ROW_KERNELS(Floats, float4, f)
ROW_KERNELS(Integers, int4, i)
