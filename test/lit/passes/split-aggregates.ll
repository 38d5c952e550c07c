; RUN: weft-opt split-aggregates %s | FileCheck %s

; CHECK-LABEL: @nested(
; CHECK-DAG: load i32
; CHECK-DAG: load float
; CHECK-DAG: store i32
; CHECK-DAG: store float
; CHECK-NOT: store {
define void @nested(ptr %to, ptr %from) {
  %v = load {i32, [1 x float]}, ptr %from
  store {i32, [1 x float]} %v, ptr %to
  ret void
}

; CHECK-LABEL: @pack(
; CHECK-NOT: bitcast <2 x i16>
; CHECK: shl i32 {{.*}}, 16
define i32 @pack(<2 x i16> %v) {
  %i = bitcast <2 x i16> %v to i32
  ret i32 %i
}
