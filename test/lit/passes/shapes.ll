; RUN: weft-opt shapes %s | FileCheck %s

; CHECK-LABEL: shapes of indices
; CHECK: %x: x stride 1, y uniform
; CHECK: %row: x uniform, y stride 640
; CHECK: %index: x stride 1, y stride 640
; The ids' ranges show that this can't wrap, but with an unknown argument it has to be tested.
; CHECK: %wide: x stride 1, y stride 640{{$}}
; CHECK: %p: x stride 4, y stride 2560
; CHECK: %shifted.wide: x stride 1 assumed, y uniform{{$}}
; CHECK: %v: x varying, y varying
; What comes from memory isn't known before the tile starts.
; CHECK: %late.wide: x stride 1 assumed, y uniform, conditional
; CHECK: %scaled: x varying, y uniform
define void @indices(ptr %a, i32 %n) {
  %id0 = call range(i64 0, 640) i64 @weft.global.id(i32 0)
  %id1 = call range(i64 0, 480) i64 @weft.global.id(i32 1)
  %x = trunc i64 %id0 to i32
  %y = trunc i64 %id1 to i32
  %row = mul i32 %y, 640
  %index = add i32 %row, %x
  %wide = sext i32 %index to i64
  %p = getelementptr i32, ptr %a, i64 %wide
  %shifted = add i32 %x, %n
  %shifted.wide = sext i32 %shifted to i64
  %q = getelementptr i32, ptr %a, i64 %shifted.wide
  %v = load i32, ptr %p
  store i32 %v, ptr %q
  %start = load i32, ptr %a
  %late = add i32 %x, %start
  %late.wide = sext i32 %late to i64
  %r = getelementptr i32, ptr %a, i64 %late.wide
  %scaled = mul i32 %x, %n
  store i32 %scaled, ptr %r
  ret void
}

; A uniform branch under a divergent one stays a branch, and its join stays uniform.
; CHECK-LABEL: shapes of branches
; CHECK: outer defers {end}
; CHECK: inner defers {end}
; CHECK: join defers {end}
; CHECK: %same: x uniform, y uniform
; CHECK: end defers {}
; CHECK: %mixed: x varying, y varying
define void @branches(ptr %a, i1 %flag) {
entry:
  %id = call i64 @weft.global.id(i32 0)
  %odd = trunc i64 %id to i1
  br i1 %odd, label %outer, label %end
outer:
  br i1 %flag, label %inner, label %join
inner:
  br label %join
join:
  %same = phi i32 [ 1, %outer ], [ 2, %inner ]
  br label %end
end:
  %mixed = phi i32 [ 0, %entry ], [ %same, %join ]
  ret void
}

; The counter is uniform among the lanes that are still in the loop, and varies after it.
; CHECK-LABEL: shapes of ragged
; CHECK: loop defers {done}
; CHECK: %i: x uniform, y uniform
; CHECK: done defers {}
; CHECK: %next.lcssa: x varying, y varying
define void @ragged(ptr %a) {
entry:
  %id = call i64 @weft.global.id(i32 0)
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %id
  br i1 %more, label %loop, label %done
done:
  store i64 %next, ptr %a
  ret void
}

declare i64 @weft.global.id(i32) memory(none) nounwind willreturn
