// Math as producers emit it: on vectors, with scalars among them, and with results through pointers.
// RUN: %check-kernel x:4xf32=1,4,9,16 out:24xf32 --global 1 --ulp 4 \
// RUN:   --expect out=1,8,27,64,4,4,9,10,0.5,0.5,0.5625,0.5,1,3,4,5,1,0.5,0.33333334,0.25,1,0,1,0

kernel void run(global const float4 *x, global float4 *out) {
  int4 exponents;
  out[0] = pow(*x, 1.5f);
  out[1] = clamp(*x, 4.0f, 10.0f);
  out[2] = frexp(*x, &exponents);
  out[3] = convert_float4(exponents);
  out[4] = convert_float4(rsqrt((double4)(x->s0, x->s1, x->s2, x->s3)));
  out[5] = fmod(*x, 2.0f);
}
