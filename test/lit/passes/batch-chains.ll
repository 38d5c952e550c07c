; RUN: weft-opt batch-chains %s | FileCheck %s

; CHECK: %a1 =
; CHECK-NEXT: %b1 =
; CHECK-NEXT: %a2 =
; CHECK: %b8 =
; CHECK-NEXT: %c1 =
; CHECK: %c8 =
; CHECK-NEXT: store
define void @three(ptr %out, float %a0, float %b0, float %c0) {
  %a1 = fmul float %a0, %a0
  %b1 = fmul float %b0, %b0
  %c1 = fmul float %c0, %c0
  %a2 = fmul float %a1, %a1
  %b2 = fmul float %b1, %b1
  %c2 = fmul float %c1, %c1
  %a3 = fmul float %a2, %a2
  %b3 = fmul float %b2, %b2
  %c3 = fmul float %c2, %c2
  %a4 = fmul float %a3, %a3
  %b4 = fmul float %b3, %b3
  %c4 = fmul float %c3, %c3
  %a5 = fmul float %a4, %a4
  %b5 = fmul float %b4, %b4
  %c5 = fmul float %c4, %c4
  %a6 = fmul float %a5, %a5
  %b6 = fmul float %b5, %b5
  %c6 = fmul float %c5, %c5
  %a7 = fmul float %a6, %a6
  %b7 = fmul float %b6, %b6
  %c7 = fmul float %c6, %c6
  %a8 = fmul float %a7, %a7
  %b8 = fmul float %b7, %b7
  %c8 = fmul float %c7, %c7
  store volatile float %a8, ptr %out
  store volatile float %b8, ptr %out
  store volatile float %c8, ptr %out
  ret void
}
