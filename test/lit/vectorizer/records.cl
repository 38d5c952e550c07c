// Records to whose members the same is done need no shuffles. The other cases come close to that, and must not be taken
// for it.
// RUN: %python %S/Inputs/check_records.py %t %check-kernel --producers=clang22-O2,weft

// RUN: spirv-run emit %s --build-options='-DT=float4 -DSTEP=s*2+a*b' rows=1 skip=-1 --global 64 --stage vectorize \
// RUN:   --cpu znver3 | FileCheck %s --check-prefix=WHOLE --implicit-check-not='<i32 0, i32 1, i32 2, i32 3, i32 8,'
// RUN: spirv-run emit %s --build-options='-DT=float16 -DSTEP=s+a*second[k] -DCOLUMN=x*x%%70' rows=1 skip=-1 --global 64 \
// RUN:   --stage asm --cpu znver3 | FileCheck %s --check-prefix=LONG --implicit-check-not=vunpck --implicit-check-not=vshufps
// WHOLE: load <8 x float>
// LONG: vfmadd{{.*}}ymm

// RUN: spirv-run emit %s --build-options='-DT=float4 -DSTEP=s+a*b.yxwz' rows=1 skip=-1 --global 64 --stage vectorize \
// RUN:   --cpu znver3 | FileCheck %s --check-prefix=APART
// APART: shufflevector {{.*}} <i32 0, i32 1, i32 2, i32 3, i32 8,

#ifndef ROWS
#define ROWS rows
#endif
#ifndef COLUMN
#define COLUMN x
#endif

kernel void run(global T *out, global const T *first, global const T *second, int rows, int skip) {
  const int x = get_global_id(0);
  if (x % 5 == skip) return;
  T s = first[x];
#pragma nounroll
  for (int k = 0; k < ROWS; ++k) {
    const T a = first[k * 70 + COLUMN], b = second[k * 70 + x];
    s = STEP;
  }
  out[x] = s;
}
