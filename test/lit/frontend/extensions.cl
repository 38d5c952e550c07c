// The functions that Weft declares itself, and atomics on floats.
// DEFINE: %{run} = %check-kernel --producers=weft --global 8 --local 8

// RUN: %{run} -k shuffle out:8xi32 --expect out=101,201,301,401,501,601,701,1001
__attribute__((intel_reqd_sub_group_size(8))) kernel void shuffle(global int *out) {
  int id = get_local_id(0);
  out[id] = intel_sub_group_shuffle_down(100 * id, 1000 + id, 1u) + intel_sub_group_broadcast((char)id, 1u);
}

// RUN: %{run} -k blocks in:16xu16=iota out:8xu32 --expect out=8,18,30,44,60,78,98,120
__attribute__((intel_reqd_sub_group_size(8))) kernel void blocks(global ushort *in, global uint *out) {
  ushort2 rows = intel_sub_group_block_read_us2(in);
  intel_sub_group_block_write(out, intel_sub_group_scan_inclusive_add((ushort)(rows.x + rows.y)));
}

// RUN: %{run} -k bfloat out:8xf32 --expect out=256,256,258,260,260,260,262,264
kernel void bfloat(global float *out) {
  out[get_global_id(0)] = intel_convert_as_bfloat16_float(intel_convert_bfloat16_as_ushort(256.0f + get_global_id(0)));
}

// RUN: %{run} -k floatAtomics out:4xf32 --expect out=14,-14,-3.5,3.5
kernel void floatAtomics(global float *out) {
  global atomic_float *atomics = (global atomic_float *)out;
  float value = 0.5f * get_global_id(0);
  atomic_fetch_add(atomics, value);
  atomic_fetch_sub_explicit(atomics + 1, value, memory_order_relaxed);
  atomic_fetch_min(atomics + 2, -value);
  atomic_fetch_max(atomics + 3, value);
}
