// Even with relaxed math, a reciprocal is within 2.5 ULP. The CPU's estimate with one Newton step is not.
// RUN: %python -c "import numpy as n; x = (float.fromhex('-0x1.04afdcp+78') + n.arange(4096) * 2.0**55).astype('f4'); \
// RUN:   n.save('%t.x.npy', x); n.save('%t.npy', 1 / x)"
// RUN: %check-kernel -cl-fast-relaxed-math out:4096xf32 @%t.x.npy --global 4096 --expect out=@%t.npy --ulp 2

// RUN: spirv-run emit %s --build-options=-cl-fast-relaxed-math --stage asm --cpu haswell | not grep rcp

kernel void run(global float *out, global const float *x) { out[get_global_id(0)] = 1.0f / x[get_global_id(0)]; }
