// RUN: %clang-spirv -O2 -DLIBRARY %s -o %t.library.spv
// RUN: %check-kernel --producers=clang --link %t.library.spv 4xi32=iota --global 4 --expect data=0,3,6,9

// RUN: %clang-spirv -O2 %s -o %t.spv
// RUN: %exits 3 spirv-run %t.spv 4xi32 --global 4 | grep triple
// RUN: spirv-run inspect %t.library.spv | grep "There are no kernels"

int triple(int value);

#ifdef LIBRARY
int triple(int value) { return 3 * value; }
#else
kernel void run(global int *data) { data[get_global_id(0)] = triple(data[get_global_id(0)]); }
#endif
