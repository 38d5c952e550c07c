; RUN: weft-opt expand-memory-calls %s | FileCheck %s --implicit-check-not="call void"

; CHECK-LABEL: @by_element(
; CHECK-COUNT-2: load i64
; CHECK-COUNT-2: store i64
define void @by_element(ptr %out) {
  %array = alloca [2 x double]
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %array, i64 16, i1 false)
  ret void
}

; CHECK-LABEL: @overlapping(
; CHECK: [[BACKWARD:%.*]] = icmp ugt ptr %to, %from
; CHECK: select i1 [[BACKWARD]]
; CHECK: load i8
define void @overlapping(ptr %to, ptr %from, i64 %n) {
  call void @llvm.memmove.p0.p0.i64(ptr %to, ptr %from, i64 %n, i1 false)
  ret void
}

; CHECK-LABEL: @fill(
; CHECK-COUNT-3: store i16 1799
define void @fill(ptr %to) {
  call void @llvm.memset.p0.i64(ptr %to, i8 7, i64 6, i1 false)
  ret void
}
