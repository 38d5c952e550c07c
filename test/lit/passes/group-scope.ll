; RUN: weft-opt group-scope %s | FileCheck %s

@step = internal addrspace(3) global i32 undef
@pointer = internal addrspace(3) global ptr undef

; The pointer goes first, and then the variable that it pointed to. Only the barrier between the two stores is left.
; CHECK-LABEL: define void @chain(
; CHECK-NOT: @step
; CHECK: store i32 %n, ptr %out
; CHECK-NEXT: call void @weft.barrier()
; CHECK-NEXT: store i32 %n, ptr %other
; CHECK-NEXT: ret void
define void @chain(ptr %out, ptr %other, i32 %n) {
entry:
  %id = call i64 @weft.linear.id()
  %leads = icmp eq i64 %id, 0
  br i1 %leads, label %leader, label %all
leader:
  store i32 %n, ptr addrspace(3) @step
  store ptr addrspacecast (ptr addrspace(3) @step to ptr), ptr addrspace(3) @pointer
  br label %all
all:
  call void @weft.barrier()
  %address = load ptr, ptr addrspace(3) @pointer
  %value = load i32, ptr %address
  store i32 %value, ptr %out
  call void @weft.barrier()
  call void @weft.barrier()
  store i32 %value, ptr %other
  call void @weft.barrier()
  ret void
}

declare i64 @weft.linear.id() memory(none) willreturn nounwind
declare void @weft.barrier()
