// Structs by value, packed structs, and constant data that points to other constant data.
// RUN: %check-kernel out:4xi32 padded:32xu8=1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,2,0,0,0,3,0,0,0,4,0,0,0,0,0,0,0 \
// RUN:   packed:7xu8=5,0,1,0,0,7,0 many:14xu8=1,2,0,0,0,3,0,4,5,0,0,0,6,0 --global 4 --expect out=1284,2284,3290,1290

typedef struct { char tag; int3 triple; } Padded;
typedef struct __attribute__((packed)) { char tag; int number; short tail; } Packed;

constant int thousands[3] = {1000, 2000, 3000};
constant int *constant rows[2] = {&thousands[0], &thousands[1]};

__attribute__((noinline)) Padded doubled(Padded value) {
  value.triple *= 2;
  return value;
}

kernel void structs(global int *out, Padded padded, Packed packed, global Packed *many) {
  const int i = get_global_id(0);
  const Padded twice = doubled(padded);
  const Packed mine = many[i / 2];
  out[i] = rows[i % 3 > 0][i % 3 / 2] + padded.tag + padded.triple.z + twice.triple.y + packed.tag + packed.number +
           packed.tail + mine.number + mine.tail;
}
