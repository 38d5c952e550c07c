// What the vectorizer makes of the shapes that kernels are written in.
// RUN: %clang-spirv -O2 %s -o %t.spv
// DEFINE: %{remarks} = spirv-run inspect %t.spv --remarks --cpu znver4
// DEFINE: %{whole} = --implicit-check-not=gather --implicit-check-not=scatter --implicit-check-not="lane by lane"

// A product of matrices shares loads in both directions.
// RUN: %{remarks} -k product 3=512 --global 512,512 | FileCheck %s %{whole} --check-prefix=ROWS
// ROWS: tile of {{[0-9]+}} x {{2|4|8}} work-items, in vectors of 16
kernel void product(global float *c, global const float *a, global const float *b, int n) {
  const int x = get_global_id(0), y = get_global_id(1);
  float sum = 0;
  for (int k = 0; k < n; ++k) sum += a[y * n + k] * b[k * n + x];
  c[y * n + x] = sum;
}

// RUN: spirv-run emit %t.spv -k product 3=512 --global 512,512 --stage asm --cpu znver4 | FileCheck %s --check-prefix=ZMM
// RUN: spirv-run emit %t.spv -k product 3=512 --global 512,512 --stage asm --cpu haswell | FileCheck %s --check-prefix=YMM
// ZMM: vfmadd{{.*}}ps {{.*}}zmm
// YMM-NOT: zmm
// YMM: vfmadd{{.*}}ps {{.*}}ymm

// RUN: %{remarks} -k clamped 2=1280 --global 1280 | FileCheck %s %{whole} --check-prefix=TILE
// RUN: %{remarks} -k flat_index 2=1000 --global 1000000 | FileCheck %s %{whole} --check-prefix=TILE
// RUN: %{remarks} -k grid_stride 2=1000000 --global 4096 | FileCheck %s %{whole} --check-prefix=TILE
// RUN: %{remarks} -k rows 2=256 --global 4096 | FileCheck %s %{whole} --check-prefix=TILE
// RUN: %{remarks} -k pixels --global 4096 | FileCheck %s %{whole} --check-prefix=TILE
// RUN: %{remarks} -k butterfly --global 4096 --local 256 | FileCheck %s %{whole} --check-prefix=TILE
// RUN: %{remarks} -k transposed --global 64,64 --local 16,16 | FileCheck %s %{whole} --check-prefix=TILE
// RUN: %{remarks} -k table --global 4096 | FileCheck %s %{whole} --check-prefix=TILE
// TILE: tile of
// TILE-NOT: one work-item at a time

kernel void clamped(global float *out, global const float *in, int n) {
  const int x = get_global_id(0);
  out[x] = in[max(x - 2, 0)] + in[min(x + 2, n - 1)];
}

kernel void flat_index(global float *out, global const float *in, int width) {
  const int x = get_global_id(0) % width, y = get_global_id(0) / width;
  out[y * (width + 8) + x] = in[x];
}

kernel void grid_stride(global float *out, global const float *in, int n) {
  for (int i = get_global_id(0); i < n; i += get_global_size(0)) out[i] = in[i];
}

kernel void rows(global float *out, global const float *in, int n) {
  float sum = 0;
  for (int k = 0; k < n; ++k) sum += in[get_global_id(0) * n + k];
  out[get_global_id(0)] = sum;
}

kernel void pixels(global uchar4 *out, global const float4 *in) {
  out[get_global_id(0)] = convert_uchar4(in[get_global_id(0)]);
}

kernel void butterfly(global int *data) {
  local int shared[256];
  const uint id = get_local_id(0);
  int sum = data[get_global_id(0)];
  for (uint distance = get_local_size(0) / 2; distance > 0; distance /= 2) {
    shared[id] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    sum += shared[id ^ distance];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  data[get_global_id(0)] = sum;
}

kernel void transposed(global float *out, global const float *in) {
  local float tile[16][17];
  const int index = get_global_id(1) * 64 + get_global_id(0);
  tile[get_local_id(1)][get_local_id(0)] = in[index];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[index] = tile[get_local_id(0)][get_local_id(1)];
}

kernel void table(global int *out, global const int *sizes) {
  int row[100];
  for (int i = 0; i < sizes[0]; ++i) row[i] = out[get_global_id(0)] * i;
  out[get_global_id(0)] = row[sizes[1]];
}

// RUN: %{remarks} -k indirect --global 4096 | FileCheck %s --check-prefix=GATHER
// GATHER: gather: the address has no fixed stride
kernel void indirect(global float *out, global const int *index, global const float *in) {
  out[get_global_id(0)] = exp(in[index[get_global_id(0)]]);
}

// RUN: %{remarks} -k lock --global 4096 | FileCheck %s --check-prefix=LOCK
// LOCK: one work-item at a time: a loop may wait for another work-item
kernel void lock(global int *word) {
  while (atomic_xchg(word, 1)) {}
  atomic_xchg(word, 0);
}
