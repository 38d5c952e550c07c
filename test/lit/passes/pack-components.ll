; RUN: weft-opt pack-components %s | FileCheck %s
target triple = "x86_64-unknown-linux-gnu"

; Two vectors that overlap, and share the loads of three components. The packed copy comes last.
; CHECK-LABEL: define void @overlap.
; CHECK-COUNT-2: load <4 x float>
; CHECK-NOT: shufflevector
; CHECK: fadd <4 x float>
; CHECK: store <4 x float>
; CHECK-NOT: define
define void @overlap(ptr noalias %out, ptr noalias %in) {
  %in1 = getelementptr float, ptr %in, i64 1
  %in2 = getelementptr float, ptr %in, i64 2
  %in3 = getelementptr float, ptr %in, i64 3
  %in4 = getelementptr float, ptr %in, i64 4
  %a = load float, ptr %in
  %b = load float, ptr %in1
  %c = load float, ptr %in2
  %d = load float, ptr %in3
  %e = load float, ptr %in4
  %x = fadd float %a, %b
  store float %x, ptr %out
  %y = fadd float %b, %c
  %out1 = getelementptr float, ptr %out, i64 1
  store float %y, ptr %out1
  %z = fadd float %c, %d
  %out2 = getelementptr float, ptr %out, i64 2
  store float %z, ptr %out2
  %w = fadd float %d, %e
  %out3 = getelementptr float, ptr %out, i64 3
  store float %w, ptr %out3
  ret void
}

; Nothing is alike here, so there is no copy.
define void @unlike(ptr %out, float %a, float %b) {
  %x = fadd float %a, %b
  store float %x, ptr %out
  ret void
}
