; RUN: weft-opt expose-lines %s | FileCheck %s

; An `int` counter, as LLVM's optimizer leaves it.
; CHECK-LABEL: @counter(
; CHECK:      [[I:%.*]] = phi i32
; CHECK-NOT:  phi i64
; CHECK:      [[INDEX:%.*]] = sext i32 [[I]] to i64
; CHECK-NEXT: getelementptr float, ptr %a, i64 [[INDEX]]
; CHECK:      add i32 [[I]], 256
define void @counter(ptr %a, i64 %start, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ %start, %entry ], [ %next, %loop ]
  %up = shl i64 %i, 32
  %index = ashr i64 %up, 32
  %p = getelementptr float, ptr %a, i64 %index
  store float 0.0, ptr %p
  %next = add i64 %index, 256
  %low = trunc i64 %next to i32
  %more = icmp slt i32 %low, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @neighbour(
; CHECK-NEXT: [[LOW:%.*]] = trunc i64 %x to i32
; CHECK-NEXT: [[SUM:%.*]] = add i32 [[LOW]], -1
; CHECK-NEXT: [[WIDE:%.*]] = sext i32 [[SUM]] to i64
; CHECK-NEXT: shl i64 [[WIDE]], 2
define i64 @neighbour(i64 %x) {
  %up = shl i64 %x, 32
  %moved = add i64 %up, -4294967296
  %bytes = ashr i64 %moved, 30
  ret i64 %bytes
}

; CHECK-LABEL: @clamped(
; CHECK-NEXT: [[MAX:%.*]] = call i32 @llvm.umax.i32(i32 %x, i32 3)
; CHECK-NEXT: sub i32 [[MAX]], 3
define i32 @clamped(i32 %x) {
  %r = call i32 @llvm.usub.sat.i32(i32 %x, i32 3)
  ret i32 %r
}
