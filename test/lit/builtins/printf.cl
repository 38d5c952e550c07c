// RUN: %check-kernel x:4xf32=1.5,-2,0.25,100 status:2xi32 --global 4 --local 4 --expect status=0,-1 | FileCheck %s

kernel void run(global const float *x, global int *status) {
  const int id = get_global_id(0);
  if (id % 2 == 1) printf("item %d has %.2f\n", id, x[id]);
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (id != 2) return;
  // CHECK:      item 1 has -2.00
  // CHECK-NEXT: item 3 has 100.00
  // CHECK-NEXT: 1.5,-2.0,0.2,100.0 0xfa,0x2
  printf("%.1v4hlf %#v2hhx\n", vload4(0, x), (uchar2)(250, id));
  // CHECK-NEXT: [  text|-8589934592|c|50%]
  status[0] = printf("[%6s|%ld|%c|50%%]\n", "text", -((long)id << 32), 'a' + id);
  status[1] = printf("%d and %d\n", id);
  // CHECK-NOT: and
}
