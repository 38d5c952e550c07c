; The loop that DPC++ puts around a kernel whose range it has rounded up.
; RUN: weft-opt limit-grid-loops %s | opt -S -passes='loop(loop-rotate),sccp,simplifycfg,instcombine' | FileCheck %s --check-prefix COVERED
; RUN: opt -S -passes='loop(loop-rotate)' %s > %t.ll
; RUN: weft-opt split-inductions %t.ll | FileCheck %s --check-prefix GENERAL
; RUN: weft-opt unroll-loops-over-members %s | opt -S -passes=simplifycfg,instsimplify,sroa | FileCheck %s --check-prefix MEMBERS

; With a work-item for each element there is no loop. Otherwise the index is still the id plus something uniform.
; COVERED-LABEL: define void @rounded(
; COVERED-NOT: phi
; COVERED: getelementptr float, ptr %out, i64 %id
; GENERAL-LABEL: define void @rounded(
; GENERAL: [[INDEX:%.*]] = add i64 %id, %offset
; GENERAL: getelementptr float, ptr %out, i64 [[INDEX]]
define void @rounded(ptr %out, i64 %n) {
entry:
  %id = call range(i64 0, 1073741824) i64 @weft.global.id(i32 0)
  %size = call i64 @weft.global.size(i32 0)
  %inside = icmp ult i64 %id, %n
  br label %test
test:
  %index = phi i64 [ %id, %entry ], [ %chosen, %body ]
  %goesOn = phi i1 [ %inside, %entry ], [ %more, %body ]
  br i1 %goesOn, label %body, label %done
body:
  %address = getelementptr float, ptr %out, i64 %index
  store float 0.0, ptr %address
  %next = add i64 %index, %size
  %more = icmp ult i64 %next, %n
  %chosen = select i1 %more, i64 %next, i64 %id
  br label %test
done:
  ret void
}

; An index that may be anything can wrap, and then does go on.
; COVERED-LABEL: define void @anywhere(
; COVERED: phi
define void @anywhere(ptr %out, i32 %start, i32 %n) {
entry:
  %wide = call i64 @weft.global.size(i32 0)
  %size = trunc i64 %wide to i32
  br label %body
body:
  %index = phi i32 [ %start, %entry ], [ %next, %body ]
  store volatile i32 %index, ptr %out
  %next = add i32 %index, %size
  %more = icmp slt i32 %next, %n
  br i1 %more, label %body, label %done
done:
  ret void
}

; MEMBERS-LABEL: define i64 @dimensions(
; MEMBERS-NOT: alloca
; MEMBERS: mul i64 {{.*}}%y
define i64 @dimensions(i64 %x, i64 %y) {
entry:
  %range = alloca [2 x i64]
  store i64 %x, ptr %range
  %second = getelementptr i64, ptr %range, i64 1
  store i64 %y, ptr %second
  br label %test
test:
  %dimension = phi i64 [ 0, %entry ], [ %next, %body ]
  %size = phi i64 [ 1, %entry ], [ %product, %body ]
  %more = icmp ult i64 %dimension, 2
  br i1 %more, label %body, label %done
body:
  %address = getelementptr i64, ptr %range, i64 %dimension
  %extent = load i64, ptr %address
  %product = mul i64 %size, %extent
  %next = add i64 %dimension, 1
  br label %test
done:
  ret i64 %size
}

declare i64 @weft.global.id(i32) memory(none) willreturn nounwind
declare i64 @weft.global.size(i32) memory(none) willreturn nounwind
