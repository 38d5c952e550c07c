// Each language calls the other's functions, and uses its variables.
// RUN: %clang-spirv -O0 -DSPIRV %s -o %t.spv
// DEFINE: %{both} = %s --link %t.spv --build-options "-cl-std=CL3.0 -g"
// RUN: spirv-run %{both} -k fromSource 1xi32=2 --global 1 --expect data=1027
// RUN: spirv-run %{both} -k fromSpirv 1xi32=2 --global 1 --expect 0=313

// RUN: %exits 3 spirv-run inspect %s --link %t.spv --build-options "-cl-std=CL3.0 -DWRONG_TYPE" | grep "another type"
// RUN: %exits 3 spirv-run inspect %s --link %t.spv --build-options "-cl-std=CL3.0 -DRECURSE" | grep "is recursive"
// RUN: %exits 3 spirv-run inspect %s --link %t.spv --build-options "-cl-std=CL3.0 -DTWICE" | grep "more than once"

typedef struct {
  int first, second;
} Pair;

extern global int counter;
extern constant int hundred;
int total(Pair pair);
int triple(int value);
int undefined(void);

#ifdef SPIRV

global int counter = 1000;
int total(Pair pair) { return triple(pair.first) + pair.second; }
int unused(void) { return undefined(); }
kernel void fromSpirv(global int *data) { *data = triple(hundred + *data) + 7; }

#else

constant int hundred = 100;
int alsoUnused(void) { return undefined(); }

int triple(int value) {
#ifdef RECURSE
  value = total((Pair){value, 1});
#endif
  return 3 * value;
}

kernel void fromSource(global int *data) { *data = total((Pair){*data, 21}) + counter; }

#ifdef WRONG_TYPE
float unused(void);
kernel void wrong(global float *data) { *data = unused(); }
#endif

#ifdef TWICE
kernel void fromSpirv(void) {}
#endif

#endif
