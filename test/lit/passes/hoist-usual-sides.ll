; RUN: weft-opt hoist-usual-sides %s | FileCheck %s

declare float @slow(float)

; CHECK-LABEL: @arithmetic
; CHECK: %fast = fmul
; CHECK-NEXT: br i1 %isHuge, label %rare, label %join
define float @arithmetic(i1 %isHuge, float %x) {
  br i1 %isHuge, label %rare, label %usual, !prof !{!"branch_weights", i32 1, i32 2000}
rare:
  %slow = call float @slow(float %x)
  br label %join
usual:
  %fast = fmul float %x, %x
  br label %join
join:
  %y = phi float [%slow, %rare], [%fast, %usual]
  ret float %y
}

; The branch may be what keeps the load within its buffer.
; CHECK-LABEL: @load
; CHECK: {{^}}usual:
; CHECK-NEXT: %fast = load
define float @load(i1 %isOutside, ptr %p) {
  br i1 %isOutside, label %rare, label %usual, !prof !{!"branch_weights", i32 1, i32 2000}
rare:
  %slow = call float @slow(float 0.0)
  br label %join
usual:
  %fast = load float, ptr %p
  br label %join
join:
  %y = phi float [%slow, %rare], [%fast, %usual]
  ret float %y
}
