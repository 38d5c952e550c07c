// RUN: spirv-run emit %s --stage read | FileCheck %s --implicit-check-not=noalias --implicit-check-not=spir_func
// RUN: %exits 2 spirv-run emit %s --stage spirv | grep "does not pass through SPIR-V"

// CHECK-DAG: @variable.table = internal constant [2 x ptr] [ptr @variable.first, ptr null]
// CHECK-DAG: @variable.run.tile = internal addrspace(3) global [8 x float] undef
constant int first = 1;
constant int *constant table[] = {&first, 0};

int undefined(void);
int unreached(void) { return undefined(); }

// CHECK: define void @run(ptr %out, ptr %in)
// CHECK: define internal void @function.run{{.*}}(
// CHECK: call i64 @__spirv_BuiltInLocalInvocationId{{.*}}(i32 0)
// CHECK: load <4 x float>, ptr {{.*}}, align 4
// CHECK: call <4 x float> @__spirv_ocl_exp.v4f32(
// CHECK: addrspacecast (ptr addrspace(3) @variable.run.tile to ptr)
// CHECK: call void @__spirv_ControlBarrier.i32(i32 2, i32 2, i32 264)
// CHECK: [[INTEGER:%.*]] = fptoui float
// CHECK-NEXT: freeze i32 [[INTEGER]]
// CHECK: call i32 @__spirv_ocl_u_min.i32(
kernel void run(global uint *restrict out, const global float4 *in) {
  local float tile[8];
  size_t id = get_local_id(0);
  tile[id] = exp(in[id]).x;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[id] = min((uint)tile[7 - id], (uint)*table[id / 8]);
}
