; RUN: weft-opt stores-onto-edges %s | FileCheck %s

; CHECK-LABEL: @insert
; CHECK-DAG: [[FIRST:%.*]] = getelementptr i32, ptr %array, i64 0
; CHECK-DAG: store i32 %x, ptr [[FIRST]]
; CHECK-DAG: [[SECOND:%.*]] = getelementptr i32, ptr %array, i64 1
; CHECK-DAG: store i32 %x, ptr [[SECOND]]
; CHECK: {{^}}join:
; CHECK-NOT: store i32
define i32 @insert(i1 %which, i32 %x) {
entry:
  %array = alloca [2 x i32]
  br i1 %which, label %other, label %join
other:
  br label %join
join:
  %index = phi i64 [0, %entry], [1, %other]
  %place = getelementptr i32, ptr %array, i64 %index
  store i32 %x, ptr %place
  %first = load i32, ptr %array
  ret i32 %first
}

; The load has to find the old value.
; CHECK-LABEL: @readFirst
; CHECK: %first = load
; CHECK: store i32 %x, ptr %place
define i32 @readFirst(i1 %which, i32 %x) {
entry:
  %array = alloca [2 x i32]
  br i1 %which, label %other, label %join
other:
  br label %join
join:
  %index = phi i64 [0, %entry], [1, %other]
  %first = load i32, ptr %array
  %place = getelementptr i32, ptr %array, i64 %index
  store i32 %x, ptr %place
  ret i32 %first
}
