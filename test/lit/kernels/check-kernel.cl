// The substitution that other tests rely on must itself be able to fail.

// DEFINE: %{check} = env SKIPPED_LEGS=%t.log %check-kernel 1xi32 --global 1

// A wrong result from any one producer fails the test.
// RUN: %exits 1 %{check} --expect out=22 | FileCheck %s --check-prefix=WRONG
// WRONG: this leg ended with status 1:
// WRONG-NEXT: spirv-run run {{.*}}clang15-O2
// RUN: %exits 1 %{check} | grep "two legs print different things"

// A producer that cannot build the kernel skips, and says so; all of them cannot.
// RUN: rm -f %t.log && %{check} -DOLDEST=22 --expect out=22
// RUN: grep "check-kernel.cl, clang15-O[02]: .*too old" %t.log | count 2
// RUN: %exits 1 %{check} --producers=clang -DOLDEST=1000 | grep "no producer can build the kernel"

#if __clang_major__ < OLDEST
#error too old
#endif

kernel void version(global int *out) { *out = __clang_major__; }
