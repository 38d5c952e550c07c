// Constant addresses inside arrays and structs. Clang 22 gives each as a byte offset in the place of an index.
// RUN: %check-kernel 5xi32 --global 5 --expect 0=3,7,10,11,15

typedef struct { int number; char a, b, c, d, e; } Record;

constant int numbers[4] = {1, 2, 3, 4};
constant char grid[2][2] = {{5, 6}, {7, 8}};
constant Record records[2] = {{9, 10, 11, 12, 13, 14}, {15}};
constant Record single = {0, 11, 0, 0, 0, 0};
constant void *constant addresses[] = {&numbers[2], &grid[1][0], &records[0].a, &single.a, &records[1]};

kernel void firstBytes(global int *out) {
  const size_t i = get_global_id(0);
  out[i] = *(constant char *)addresses[i];
}
