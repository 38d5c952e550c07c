// RUN: %check-kernel -cl-std=CL2.0 out:6xi32=5 argument:4xi32 --global 6 --local 6 --expect out=15,27,49,28,15,27

kernel void run(global int *out, local int *argument) {
  const int id = get_local_id(0);
  local int variable;
  int own = 9;
  if (id == 0) variable = 7, argument[3] = 8;
  barrier(CLK_LOCAL_MEM_FENCE);
  int *const choices[] = {&out[id], &variable, &own, &argument[3]};
  int *p = choices[id % 4];
  out[id] = 10 * ((to_global(p) != 0) + 2 * (to_local(p) != 0) + 4 * (to_private(p) != 0)) + *p;
}
