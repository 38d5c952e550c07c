; RUN: weft-opt guard-division %s | FileCheck %s

; CHECK-LABEL: @signed(
; CHECK:      [[B:%.*]] = freeze i32 %b
; CHECK-DAG:  icmp eq i32 [[B]], 0
; CHECK-DAG:  icmp eq i32 {{.*}}, -2147483648
; CHECK-DAG:  icmp eq i32 [[B]], -1
; CHECK:      [[SAFE:%.*]] = select i1 {{.*}}, i32 1, i32 [[B]]
; CHECK-NEXT: srem i32 %a, [[SAFE]]
define i32 @signed(i32 %a, i32 %b) {
  %r = srem i32 %a, %b
  ret i32 %r
}

; CHECK-LABEL: @constant(
; CHECK-NEXT: udiv i32 %a, 7
define i32 @constant(i32 %a) {
  %q = udiv i32 %a, 7
  ret i32 %q
}
