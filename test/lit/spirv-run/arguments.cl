// Every form of argument.

// RUN: %check-kernel -k scalars 8xf64 -1 65535 -2147483648 0x100000000 1.5 -2.5e3 1,2,3 4 --global 1 \
// RUN:   --expect out=-1,65535,-2147483648,4294967296,1.5,-2500,321,16
// RUN: %clang-spirv -O2 -fno-discard-value-names %s -o %t.spv
// RUN: spirv-run %t.spv -k scalars quad=1,2,3,4 c=255 5:f32=inf 8xf64 1K 0 0 0 7 --global 1 \
// RUN:   --expect 0=-1,1024,0,0,inf,0,777,10
kernel void scalars(global double *out, char c, ushort s, int i, long l, float f, double d, int3 triple, float4 quad) {
  out[0] = c, out[1] = s, out[2] = i, out[3] = l, out[4] = f, out[5] = d;
  out[6] = triple.x + 10 * triple.y + 100 * triple.z;
  out[7] = quad.x + quad.y + quad.z + quad.w;
}

// RUN: %python -c "import struct, sys; sys.stdout.buffer.write(struct.pack('i4xd', 3, 0.5))" > %t.bin
// RUN: %check-kernel -k structs out:1xf64 byValue:16xu8=@%t.bin byPointer:16xu8=@%t.bin --global 1 --expect out=3
// RUN: %check-kernel -k structs out:1xf64 byValue:4xi32=4,0,0,0x3ff00000 byPointer=null --global 1 --expect out=4
typedef struct {
  int count;
  double weight;
} Item;

kernel void structs(global double *out, Item byValue, global const Item *byPointer) {
  *out = byValue.count * byValue.weight + (byPointer ? byPointer->count * byPointer->weight : 0);
}

// RUN: %check-kernel -k reverse data:2x4xi32=iota 4xi32 --global 8 --local 4 --expect data=3,2,1,0,7,6,5,4
kernel void reverse(global int *data, local int *tile) {
  tile[get_local_id(0)] = data[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  data[get_global_id(0)] = tile[get_local_size(0) - 1 - get_local_id(0)];
}

// RUN: %check-kernel -k ids 2x1x3xi32 --global 3,1,2 --local 2,1,1 --offset 1,2,3 --threads 1 --widths=4 \
// RUN:   --expect out=321,322,323,421,422,423
kernel void ids(global int *out) {
  out[get_global_linear_id()] = get_global_id(0) + 10 * get_global_id(1) + 100 * get_global_id(2);
}
