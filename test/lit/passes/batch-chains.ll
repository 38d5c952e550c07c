; RUN: weft-opt batch-chains %s | FileCheck %s

; CHECK: %d1 =
; CHECK-NEXT: %a2 =
; CHECK: %d8 =
; CHECK-NEXT: %e1 =
; CHECK: %e8 =
; CHECK-NEXT: store
define void @five(ptr %out, float %a0, float %b0, float %c0, float %d0, float %e0) {
  %a1 = fmul float %a0, %a0
  %b1 = fmul float %b0, %b0
  %c1 = fmul float %c0, %c0
  %d1 = fmul float %d0, %d0
  %e1 = fmul float %e0, %e0
  %a2 = fmul float %a1, %a1
  %b2 = fmul float %b1, %b1
  %c2 = fmul float %c1, %c1
  %d2 = fmul float %d1, %d1
  %e2 = fmul float %e1, %e1
  %a3 = fmul float %a2, %a2
  %b3 = fmul float %b2, %b2
  %c3 = fmul float %c2, %c2
  %d3 = fmul float %d2, %d2
  %e3 = fmul float %e2, %e2
  %a4 = fmul float %a3, %a3
  %b4 = fmul float %b3, %b3
  %c4 = fmul float %c3, %c3
  %d4 = fmul float %d3, %d3
  %e4 = fmul float %e3, %e3
  %a5 = fmul float %a4, %a4
  %b5 = fmul float %b4, %b4
  %c5 = fmul float %c4, %c4
  %d5 = fmul float %d4, %d4
  %e5 = fmul float %e4, %e4
  %a6 = fmul float %a5, %a5
  %b6 = fmul float %b5, %b5
  %c6 = fmul float %c5, %c5
  %d6 = fmul float %d5, %d5
  %e6 = fmul float %e5, %e5
  %a7 = fmul float %a6, %a6
  %b7 = fmul float %b6, %b6
  %c7 = fmul float %c6, %c6
  %d7 = fmul float %d6, %d6
  %e7 = fmul float %e6, %e6
  %a8 = fmul float %a7, %a7
  %b8 = fmul float %b7, %b7
  %c8 = fmul float %c7, %c7
  %d8 = fmul float %d7, %d7
  %e8 = fmul float %e7, %e7
  store volatile float %a8, ptr %out
  store volatile float %b8, ptr %out
  store volatile float %c8, ptr %out
  store volatile float %d8, ptr %out
  store volatile float %e8, ptr %out
  ret void
}
