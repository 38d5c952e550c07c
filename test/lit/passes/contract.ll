; RUN: weft-opt contract %s | FileCheck %s --implicit-check-not="contract float"

; CHECK-LABEL: @difference(
; CHECK-NEXT: [[MINUS:%.*]] = fneg float %a
; CHECK-NEXT: call float @llvm.fma.f32(float [[MINUS]], float %b, float %c)
define float @difference(float %a, float %b, float %c) {
  %p = fmul contract float %a, %b
  %s = fsub contract float %c, %p
  ret float %s
}

; CHECK-LABEL: @forbidden(
; CHECK-NEXT: fmul float
; CHECK-NEXT: fadd float
define float @forbidden(float %a, float %b, float %c) {
  %p = fmul float %a, %b
  %s = fadd contract float %p, %c
  ret float %s
}

; Both uses have to see the same product.
; CHECK-LABEL: @shared(
; CHECK-NEXT: fmul float
; CHECK-NEXT: fsub float
define float @shared(float %a, float %b) {
  %p = fmul contract float %a, %b
  %s = fsub contract float %p, %p
  ret float %s
}
