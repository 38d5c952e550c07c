// Only a loop whose repetition depends on another work-item runs one work-item at a time.
// DEFINE: %{remarks} = spirv-run inspect %s --remarks --global 4096
// WAITS: one work-item at a time: a loop may wait for another work-item

// RUN: %{remarks} -k collect | not grep "may wait"
// RUN: %check-kernel -k collect count:1xi32 list:100xi32 rounds:1xi32=40 --global 256 --expect count=1463
kernel void collect(global int *count, global int *list, global const int *rounds) {
  for (int round = 0; round < *rounds; round++) {
    const int candidate = get_global_id(0) * 40 + round;
    if (candidate % 7 != 0) continue;
    const int place = atomic_inc(count);
    if (place < 100) list[place] = candidate;
  }
}

// RUN: %{remarks} -k through_variable | FileCheck %s --check-prefix=WAITS
kernel void through_variable(global int *word, global int *total) {
  for (int done = 0; done < 3;)
    if (atomic_xchg(word, 1) == 0) {
      ++*total, ++done;
      atomic_xchg(word, 0);
    }
}

// RUN: %{remarks} -k through_memory | FileCheck %s --check-prefix=WAITS
kernel void through_memory(global int *word, global int *done) {
  while (!done[get_global_id(0)])
    if (atomic_or(word, 0)) done[get_global_id(0)] = 1;
}

// RUN: %{remarks} -k in_counted_loop | FileCheck %s --check-prefix=WAITS
kernel void in_counted_loop(volatile global int *turn, int rounds) {
  for (int round = 0; round < rounds; round++) {
    while (*turn != round * get_global_size(0) + get_global_id(0)) {}
    ++*turn;
  }
}
