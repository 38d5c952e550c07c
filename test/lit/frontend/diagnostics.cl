// RUN: %exits 0 spirv-run %s 1xi32 --global 1 --expect out=1 | FileCheck %s --check-prefix=WARNING
// RUN: %exits 0 spirv-run %s 1xi32 --global 1 --build-options=-w | FileCheck %s --check-prefix=QUIET
// RUN: %exits 3 spirv-run inspect %s --build-options=-Werror | FileCheck %s --check-prefix=ERROR

// RUN: %exits 3 spirv-run inspect %s --build-options=-DCALL=missing | grep "'missing' is called but never defined"
// RUN: %exits 3 spirv-run inspect %s --build-options=-DCALL=isless | grep "'isless' is not defined for these types"
// RUN: %exits 3 spirv-run inspect %s --build-options=-DCALL=outside | grep "'elsewhere' is used but never defined"
// RUN: %exits 3 spirv-run inspect %s --build-options=-DCALL=recursive | grep "'recursive' is recursive"
// RUN: %exits 3 spirv-run inspect %s --build-options=-DCALL=assembly | grep "inline assembly is not supported"
// RUN: %exits 3 spirv-run inspect %s --build-options=-DCALL=trap | grep "'llvm.trap' is not supported"

extern constant int elsewhere;
int missing(int value);
int __attribute__((overloadable)) isless(int value);
int outside(int value) { return elsewhere; }
int recursive(int value) { return value < 2 ? 1 : recursive(value - 1) + recursive(value - 2); }
int assembly(int value) { __asm__("nop"); return value; }
int trap(int value) { __builtin_trap(); }

// QUIET-NOT: warning
// QUIET: out:1xi32 = 1
// WARNING: diagnostics.cl:[[@LINE+4]]:12: warning: implicit conversion
// WARNING-NEXT: out[0] = 1.5f;
// ERROR: diagnostics.cl:[[@LINE+2]]:12: error: implicit conversion
kernel void run(global int *out) {
  out[0] = 1.5f;
#ifdef CALL
  out[0] = CALL(out[0]);
#endif
}
