// RUN: spirv-run emit %s -k once --stage flatten | not grep "load volatile"
// RUN: %check-kernel -k once in:100xi32=iota out:100xi32 --global 100 --expect out=iota
kernel void once(global const int *in, global int *out) {
  volatile int id = get_global_id(0);
  out[id] = in[id];
}

// RUN: spirv-run emit %s -k kept --stage flatten | FileCheck %s
// CHECK-DAG: load volatile i32
// CHECK-DAG: load volatile float
kernel void kept(global float *data) {
  for (volatile int delay = 0; delay < 1000; delay++) {}
  volatile float rounded = data[0] * data[1];
  data[2] += rounded;
}
