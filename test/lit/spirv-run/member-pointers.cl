// Buffers for the pointers within a struct.
// DEFINE: %{run} = spirv-run %s --build-options -cl-std=CL3.0 --global 4
// RUN: %{run} 2 views:3xu64=0,0,5 views+0:4xi32=iota 1+8:4xi32 --expect views+8=5,7,9,11 --print 1+8 | FileCheck %s
// RUN: %{run} 2 views:3xu64=0,0,5 views+0:4xi32=iota 1+8:4xi32 --expect views+8=5,7,9,11 --width 1
// CHECK: views+8

// RUN: %exits 2 %{run} 2 24xu8 views+24:4xi32 | FileCheck %s --check-prefix OUTSIDE
// OUTSIDE: '24' is not the offset of a pointer in the 24 bytes of 'views'
// RUN: %exits 2 %{run} 2 24xu8 scale+0:4xi32 | FileCheck %s --check-prefix SCALAR
// SCALAR: parameter 'scale' is not a struct
// RUN: %exits 4 %{run} 2 24xu8 views+0:4xi32 views+8:3xi32 | FileCheck %s --check-prefix SHORT
// SHORT: argument 'views+8'

typedef struct {
  global const int *in;
  global int *out;
  long addend;
} Views;

kernel void run(int scale, Views views) { views.out[get_global_id(0)] = scale * views.in[get_global_id(0)] + views.addend; }
