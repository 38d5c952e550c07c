// Kernels here check themselves against serial loops. `failed` ends up as the last line whose check did not hold, and
// `ran` counts the work-items that came to the end.
#define CHECK(condition) ((condition) ? 0 : atomic_max(failed, __LINE__))
#define FINISH() atomic_inc(ran)
#define RESULTS global int *failed, global int *ran

// Small, of both signs, and different for neighbours.
int valueOf(int index) { return (index * 37 + 11) % 23 - 9; }
