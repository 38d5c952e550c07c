; RUN: weft-opt split-inductions %s | FileCheck %s --check-prefix=SPLIT
; RUN: weft-opt peel-coherent-iterations %s | FileCheck %s --check-prefix=PEEL

; SPLIT:      loop:
; SPLIT-NEXT: %offset = phi i64 [ 0, %entry ]
; SPLIT-NEXT: add i64 %id, %offset

; PEEL:      loop.coherent:
; PEEL:      [[ALL:%.*]] = call i1 @weft.holds.surely(i1 %more.coherent, i1 true)
; PEEL-NEXT: br i1 [[ALL]], label %{{.*}}.coherent, label %ragged
; PEEL:      ragged:
; PEEL-NEXT: br i1 %more.coherent, label %loop, label %done
define void @kernel(ptr %a, i64 %n, i64 %step) {
entry:
  %id = call i64 @weft.global.id(i32 0)
  br label %loop
loop:
  %i = phi i64 [ %id, %entry ], [ %next, %loop ]
  %p = getelementptr float, ptr %a, i64 %i
  store float 0.0, ptr %p
  %next = add i64 %i, %step
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

declare i64 @weft.global.id(i32) memory(none) nounwind willreturn
