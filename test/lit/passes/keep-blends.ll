; RUN: weft-opt keep-blends %s | FileCheck %s

; CHECK: store volatile <8 x float> %new
; CHECK: store <8 x float> %value
define void @blend(ptr %p, ptr %q, <8 x i1> %mask, <8 x float> %value) {
  %old = load <8 x float>, ptr %p
  %new = select <8 x i1> %mask, <8 x float> %value, <8 x float> %old
  store <8 x float> %new, ptr %p
  store <8 x float> %value, ptr %q
  ret void
}
