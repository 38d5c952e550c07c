// Work-items that have vectors of their own, or rows, may run one at a time with those packed. Hot code takes turns with
// its rival within a launch, so each result is partly from tiles and partly from single work-items.
// RUN: %python %S/Inputs/packed.py %t
// RUN: %check-kernel -k ragged out:1024x4xf32 @%t.floats.npy --global 1024 --expect out=@%t.ragged.npy
// RUN: %check-kernel -k dilate out:1024x16xu8 @%t.bytes.npy --global 1024 --expect out=@%t.dilate.npy
// RUN: %check-kernel -k fold out:1024xf32 @%t.floats.npy n=3 --global 1024 --expect out=@%t.fold.npy
// RUN: %check-kernel -k rows out=@%t.floats.npy n=37 back=0 --global 512 --expect out=@%t.rows0.npy
// RUN: %check-kernel -k rows out=@%t.floats.npy n=37 back=3 --global 512 --expect out=@%t.rows3.npy

// RUN: spirv-run inspect %s -k dilate --global 1024 --remarks --cpu znver3 | FileCheck %s --check-prefix=SINGLE
// SINGLE: one work-item at a time: vectors within each are faster
// SINGLE: close call: it is timed against tiles
// RUN: spirv-run emit %s -k dilate --global 1024 --stage asm --cpu znver3 | grep vpmaxub | count 4

// RUN: spirv-run emit %s -k fold n=64 --global 1024 --stage regions --cpu znver3 | FileCheck %s --check-prefix=WHOLE
// WHOLE: call <8 x float> @llvm.fma

// RUN: spirv-run emit %s -k rows n=4096 back=0 --global 1 --stage asm --cpu znver3 | FileCheck %s --check-prefix=TASK
// TASK: vmovups %ymm

kernel void ragged(global float4 *out, global const float4 *in) {
  const int id = get_global_id(0);
  float4 sum = 0;
  for (int k = 0; k < id % 11; ++k) sum += in[(id * 7 + k * k) % 4096] * k;
  out[id] = sum;
}

kernel void dilate(global uchar *out, global const uchar *in) {
  uchar16 top = 0;
  for (int k = 0; k < 5; ++k) top = max(top, vload16(get_global_id(0), in + k));
  vstore16(top, get_global_id(0), out);
}

kernel void fold(global float *out, global const float8 *in, int n) {
  float8 sum = 0;
  for (int k = 0; k < n; ++k) sum += in[get_global_id(0) * n + k] * in[k];
  const float4 halves = sum.lo + sum.hi;
  out[get_global_id(0)] = halves.x + halves.y + halves.z + halves.w;
}

// With `back` above 0, a turn needs what an earlier one has stored.
kernel void rows(global float *out, int n, int back) {
  global float *row = out + get_global_id(0) * n;
  for (int k = back; k < n; ++k) row[k] += row[k - back] + 1;
}
