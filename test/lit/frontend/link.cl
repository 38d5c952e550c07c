// RUN: echo 'constant int factor = 3; static int own(void) { return 10; }' > %t.cl
// RUN: echo 'kernel void scale(global int *data) { *data = *data * factor + own(); }' >> %t.cl
// RUN: spirv-run %s --link %t.cl -k run 1xi32=2 --global 1 --expect data=119
// RUN: spirv-run %s --link %t.cl --build-options=-g -k scale 1xi32=2 --global 1 --expect data=16

// RUN: %exits 3 spirv-run inspect %s | grep "never defined"
// RUN: %exits 3 spirv-run inspect %s --link %s | grep "'run' is defined more than once"

extern constant int factor;
kernel void scale(global int *data);
static int own(void) { return 100; }
inline int sum(int first, int second) { return first + second; }

kernel void run(global int *data) {
  scale(data);
  *data += sum(own(), factor);
}
