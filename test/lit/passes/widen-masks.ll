; RUN: weft-opt widen-masks %s | FileCheck %s

; CHECK:      [[WIDE:%.*]] = sext <8 x i1> %mask to <8 x i32>
; CHECK:      later:
; CHECK-NEXT: [[AGAIN:%.*]] = icmp slt <8 x i32> [[WIDE]], zeroinitializer
; CHECK-NEXT: select <8 x i1> [[AGAIN]]
define <8 x float> @across(<8 x float> %a, <8 x float> %b, i1 %go) {
entry:
  %mask = fcmp olt <8 x float> %a, %b
  br i1 %go, label %later, label %other
later:
  %r = select <8 x i1> %mask, <8 x float> %a, <8 x float> %b
  ret <8 x float> %r
other:
  ret <8 x float> %a
}

; Logic on masks is done on the wide ones.
; CHECK-LABEL: @logic
; CHECK:       [[BOTH:%.*]] = and <8 x i32>
; CHECK-NEXT:  icmp slt <8 x i32> [[BOTH]], zeroinitializer
define <8 x float> @logic(<8 x float> %a, <8 x float> %b, <8 x i64> %c) {
  %less = fcmp olt <8 x float> %a, %b
  %zero = icmp eq <8 x i64> %c, zeroinitializer
  %both = and <8 x i1> %less, %zero
  %r = select <8 x i1> %both, <8 x float> %a, <8 x float> %b
  ret <8 x float> %r
}
