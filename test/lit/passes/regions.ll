; RUN: weft-opt regions %s | FileCheck %s

; The loaded value is saved for each work-item, the counter is shared, and the address is computed again.
; CHECK-LABEL: define internal void @lockstep.region0(
; CHECK: [[LOADED:%.*]] = load float
; CHECK: store float [[LOADED]]
; CHECK: store i32 {{.*}}, ptr @weft.shared.next
; CHECK: store i64 1, ptr @weft.position.next
; CHECK-LABEL: define internal void @lockstep.region1(
; CHECK-DAG: load i32, ptr @weft.shared
; CHECK-DAG: call i64 @weft.local.id(i32 0)
; CHECK-DAG: call {{.*}} @weft.slot()
define void @lockstep(ptr %a, i32 %n) {
entry:
  %id = call i64 @weft.local.id(i32 0)
  %p = getelementptr float, ptr %a, i64 %id
  %v = load float, ptr %p
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @weft.barrier()
  store float %v, ptr %p
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; Some return before the barrier, so each work-item has its own position.
; CHECK-LABEL: define internal void @early.region1(
; CHECK-NEXT: arrival:
; CHECK: [[HERE:%.*]] = icmp eq i64
; CHECK-NEXT: br i1 [[HERE]], label %entry, label %elsewhere
define void @early(ptr %a, i64 %n) {
entry:
  %id = call i64 @weft.local.id(i32 0)
  %stays = icmp ult i64 %id, %n
  br i1 %stays, label %body, label %done
body:
  call void @weft.barrier()
  store i64 %id, ptr %a
  br label %done
done:
  ret void
}

declare i64 @weft.local.id(i32) memory(none) nounwind willreturn
declare void @weft.barrier() convergent
