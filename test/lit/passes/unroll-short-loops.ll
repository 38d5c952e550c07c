; RUN: weft-opt unroll-short-loops %s | FileCheck %s

declare i1 @goesOn()
declare void @work()

; CHECK-LABEL: @rareInnerLoop
; CHECK-COUNT-3: call void @work
define void @rareInnerLoop(i1 %isHuge) {
entry:
  br label %outer
outer:
  %turn = phi i32 [0, %entry], [%next, %usual]
  br i1 %isHuge, label %inner, label %usual, !prof !{!"branch_weights", i32 1, i32 2000}
inner:
  %again = call i1 @goesOn()
  br i1 %again, label %inner, label %usual
usual:
  call void @work()
  %next = add i32 %turn, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %outer, label %done
done:
  ret void
}

; CHECK-LABEL: @usualInnerLoop
; CHECK: call void @work
; CHECK-NOT: call void @work
define void @usualInnerLoop(i1 %isHuge) {
entry:
  br label %outer
outer:
  %turn = phi i32 [0, %entry], [%next, %usual]
  br i1 %isHuge, label %inner, label %usual
inner:
  %again = call i1 @goesOn()
  br i1 %again, label %inner, label %usual
usual:
  call void @work()
  %next = add i32 %turn, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %outer, label %done
done:
  ret void
}
