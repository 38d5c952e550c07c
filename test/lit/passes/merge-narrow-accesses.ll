; RUN: weft-opt merge-narrow-accesses %s | FileCheck %s

; CHECK-LABEL: @pairs(
; CHECK: load i16
; CHECK-NOT: load
define i8 @pairs(ptr %a) {
  %id = call i64 @weft.global.id(i32 0)
  %p = getelementptr [2 x i8], ptr %a, i64 %id
  %q = getelementptr i8, ptr %p, i64 1
  %first = load i8, ptr %p
  %second = load i8, ptr %q
  %sum = add i8 %first, %second
  ret i8 %sum
}

; Each is contiguous over the work-items as it stands.
; CHECK-LABEL: @stencil(
; CHECK-COUNT-2: load i8
define i8 @stencil(ptr %a) {
  %id = call i64 @weft.global.id(i32 0)
  %p = getelementptr i8, ptr %a, i64 %id
  %q = getelementptr i8, ptr %p, i64 1
  %first = load i8, ptr %p
  %second = load i8, ptr %q
  %sum = add i8 %first, %second
  ret i8 %sum
}

; CHECK-LABEL: @store_between(
; CHECK: load i8
; CHECK: store
; CHECK: load i8
define i8 @store_between(ptr %a, ptr %b) {
  %id = call i64 @weft.global.id(i32 0)
  %p = getelementptr [2 x i8], ptr %a, i64 %id
  %q = getelementptr i8, ptr %p, i64 1
  %first = load i8, ptr %p
  store i8 0, ptr %b
  %second = load i8, ptr %q
  %sum = add i8 %first, %second
  ret i8 %sum
}

declare i64 @weft.global.id(i32) memory(none) nounwind willreturn
