// What a kernel prints comes before the buffers, and stays out of the JSON.

// RUN: %check-kernel 2xi32 --global 2 | FileCheck %s
// CHECK-DAG: item 0
// CHECK-DAG: item 1
// CHECK: out:2xi32 = 1, 1

// RUN: %clang-spirv -O2 %s -o %t.spv
// RUN: spirv-run %t.spv 2xi32 --global 2 --json - 2> %t.printed | %python -m json.tool
// RUN: grep item %t.printed | count 2
// RUN: spirv-run %t.spv 200000xi32 --global 200000 | grep item | sort -u | count 200000

kernel void run(global int *out) {
  printf("item %d\n", (int)get_global_id(0));
  out[get_global_id(0)] = 1;
}
