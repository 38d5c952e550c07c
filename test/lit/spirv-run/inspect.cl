// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %clang-spirv -O2 -fno-discard-value-names %s -o "two kernels.spv"
// RUN: spirv-run inspect "two kernels.spv" | FileCheck %s

// CHECK: capabilities: {{.*}}Kernel

// CHECK:      kernel scale
// CHECK-NEXT:   0  out     global 4xf32*
// CHECK-NEXT:   1  in      constant 4xf32*
// CHECK-NEXT:   2  factor  f32
kernel void scale(global float4 *out, constant float4 *in, float factor) {
  out[get_global_id(0)] = in[get_global_id(0)] * factor;
}

// CHECK:      kernel swap
// CHECK-NEXT:   0  data  global i32*
// CHECK-NEXT:   local memory: 256 bytes
// CHECK-NEXT:   required local size: 64,1,1
__attribute__((reqd_work_group_size(64, 1, 1))) kernel void swap(global int *data) {
  local int tile[64];
  tile[get_local_id(0)] = get_local_id(0);
  barrier(CLK_LOCAL_MEM_FENCE);
  data[get_global_id(0)] = tile[63 - get_local_id(0)];
}

// The commands at the end can be pasted.
// CHECK: spirv-run 'two kernels.spv' -k scale out:256x4xf32 in:256x4xf32=iota factor=1 --global 256
// RUN: spirv-run inspect "two kernels.spv" | tail -2 | sh -e | FileCheck %s --check-prefix=PASTED
// PASTED: out:256x4xf32 =
// PASTED: data:64xi32 = 63, 62,

// RUN: spirv-run inspect "two kernels.spv" -k swap --remarks | FileCheck %s --check-prefix=REMARKS
// REMARKS-NOT: scale
// REMARKS: region 0{{.*}}:

// RUN: spirv-run inspect "two kernels.spv" -k swap --json - | %python -m json.tool --compact \
// RUN:   | FileCheck %s --check-prefix=JSON
// JSON: "kernels":[{"name":"swap","demangled_name":"swap","parameters":[{"name":"data","kind":"global","type":"i32",
// JSON-SAME: "local_memory_bytes":256,"required_local_size":[64,1,1],
