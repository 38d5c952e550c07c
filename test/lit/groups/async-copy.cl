// RUN: %check-kernel in:40xf32=iota out:12xf32=-1 --global 4 --local 4 \
// RUN:   --expect out=24,25,-1,-1,12,13,-1,-1,0,1,-1,-1

kernel void run(global const float2 *in, global float2 *out) {
  local float2 gathered[5], reversed[3];
  event_t done = async_work_group_strided_copy(gathered, in, 5, 3, 0);
  wait_group_events(1, &done);
  if (get_local_id(0) < 3) reversed[get_local_id(0)] = gathered[4 - 2 * get_local_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  done = async_work_group_strided_copy(out, reversed, 3, 2, 0);
  wait_group_events(1, &done);
}
