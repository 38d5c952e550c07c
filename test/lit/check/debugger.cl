// gdb stops at a line of a kernel that does not exist yet, and shows how it got there.

// DEFINE: %{gdb} = gdb -batch -nx -iex 'set debuginfod enabled off' -ex 'handle SIGCONT SIGSTOP noprint' \
// DEFINE:   -ex 'set breakpoint pending on' -ex 'break debugger.cl:24' -ex run -ex backtrace -ex delete -ex continue
// DEFINE: %{launch} = 4xi32=iota --global 4 --threads 1

// RUN: %{gdb} --args spirv-run %s --build-options=-g %{launch} --width 1 2>&1 | FileCheck %s
// RUN: %{gdb} --args spirv-run %s --build-options=-g %{launch} 2>&1 | FileCheck %s
// RUN: clang-15 -target spir64 -Xclang -no-opaque-pointers -O0 -g -emit-llvm -c %s -o - | llvm-spirv-15 - -o %t.spv
// RUN: %{gdb} --args spirv-run %t.spv %{launch} 2>&1 | FileCheck %s

// CHECK: Breakpoint 1{{.*}}, {{.*}}cube {{.*}}debugger.cl:24
// CHECK-NEXT: 24{{.*}} return value * value * value;
// CHECK-NEXT: #0 {{.*}}cube {{.*}}debugger.cl:24
// CHECK-NEXT: #1 {{.*}}cubes {{.*}}debugger.cl:28
// CHECK: #{{[23]}} {{.*}} weft::runtime::
// CHECK: 0{{,? +}}1{{,? +}}8{{,? +}}27
// CHECK: exited normally

// perf finds the kernel's name in a file, which is written only on request.
// RUN: %python %S/Inputs/perf_map.py spirv-run %s %{launch} | FileCheck %s --check-prefix=PERF

int cube(int value) {
  return value * value * value; // Line 24.
}

kernel void cubes(global int *data) {
  data[get_global_id(0)] = cube(data[get_global_id(0)]); // Line 28.
}

// PERF: unasked: no file
// PERF-NEXT: asked: {{[0-9a-f]+ [0-9a-f]+}} cubes{{$}}
