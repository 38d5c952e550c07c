// Takes a time in proportion to its range, and touches next to no memory.
kernel void run(global uint *out, uint rounds) {
  uint value = get_global_id(0);
  for (uint round = 0; round < rounds; round++) value = (value ^ (value >> 7)) * 2654435761u + 1;
  if (value == 0) *out = 1;
}
