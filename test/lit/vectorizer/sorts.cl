// Each work-item sorts a shuffle of its own, in registers.
// RUN: %check-kernel -DN=7 out:70x7xi32 --global 70 --expect out=iota
// RUN: %check-kernel -DN=7 -DINSERTS out:70x7xi32 --global 70 --expect out=iota
// RUN: %check-kernel -DN=19 out:70x19xi32 --global 70 --expect out=iota
// RUN: %check-kernel -DN=19 -DINSERTS out:70x19xi32 --global 70 --expect out=iota

// RUN: spirv-run emit %s --build-options="-DN=19" --global 4096 --stage simplify | FileCheck %s
// RUN: spirv-run emit %s --build-options="-DN=7 -DINSERTS" --global 4096 --stage simplify | FileCheck %s
// CHECK:     define
// CHECK-NOT: alloca

kernel void run(global int *out) {
  const int id = get_global_id(0);
  int numbers[N];
  for (int k = 0; k < N; ++k) numbers[k] = (k * (id % (N - 1) + 1) + id) % N;
#ifdef INSERTS
  for (int i = 1; i < N; ++i) {
    const int next = numbers[i];
    int j = i;
    for (; j > 0 && numbers[j - 1] > next; --j) numbers[j] = numbers[j - 1];
    numbers[j] = next;
  }
#else
  for (int i = 0; i < N - 1; ++i)
    for (int j = i + 1; j < N; ++j)
      if (numbers[j] < numbers[i]) {
        const int smaller = numbers[j];
        numbers[j] = numbers[i];
        numbers[i] = smaller;
      }
#endif
  for (int k = 0; k < N; ++k) out[N * id + k] = N * id + numbers[k];
}
