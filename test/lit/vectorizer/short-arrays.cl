// Eight numbers stay in registers, although each work-item fills and reads them in another order.
// RUN: %check-kernel out:70x8xi32 --global 70 --expect out=iota
// RUN: %clang-spirv -O2 %s -o %t.spv
// RUN: spirv-run inspect %t.spv --global 4096 --remarks | FileCheck %s --implicit-check-not=gather --implicit-check-not=scatter
// CHECK: tile of

kernel void run(global int *out) {
  const int id = get_global_id(0);
  int numbers[8] = {0};
  for (int k = 0; k < 8; ++k) {
    const int place = (k * (id | 1) + id / 2) % 8;
    numbers[(place + id) % 8] += 8 * id + place;
  }
  for (int k = 0; k < 8; ++k) out[8 * id + k] = numbers[(k + id) % 8];
}
