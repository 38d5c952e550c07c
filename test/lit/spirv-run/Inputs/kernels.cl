kernel void copy(global const float *in, global float *out) { out[get_global_id(0)] = in[get_global_id(0)]; }

kernel void copy_bytes(global const uchar *in, global uchar *out) { out[get_global_id(0)] = in[get_global_id(0)]; }

kernel void shifted(global const int *in, global int *out, long from, long to) {
  out[get_global_id(0) + to] = in[get_global_id(0) + from] + 1;
}

kernel void keep(global uchar *data) {}
