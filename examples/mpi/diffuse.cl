// One step of heat diffusion on a strip of a plate. The strip has a halo row above and below, and its sides stay cold.
kernel void diffuse(global const float *from, global float *to, int width) {
  int x = get_global_id(0), here = get_global_id(1) * width + x;
  if (x == 0 || x == width - 1) return;
  to[here] = 0.2f * (from[here] + from[here - 1] + from[here + 1] + from[here - width] + from[here + width]);
}
