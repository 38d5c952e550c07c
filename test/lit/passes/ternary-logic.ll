; RUN: weft-opt ternary-logic %s | FileCheck %s

; CHECK-LABEL: @majority
; CHECK-NEXT:  [[ALL:%.*]] = call <16 x i32> @llvm.x86.avx512.pternlog.d.512(<16 x i32> %x, <16 x i32> %y, <16 x i32> %z, i32 232)
; CHECK-NEXT:  ret <16 x i32> [[ALL]]
define <16 x i32> @majority(<16 x i32> %x, <16 x i32> %y, <16 x i32> %z) {
  %both = and <16 x i32> %x, %y
  %either = xor <16 x i32> %x, %y
  %decided = and <16 x i32> %z, %either
  %result = or <16 x i32> %both, %decided
  ret <16 x i32> %result
}

; The inputs come in the order y, x, z, so the table is 0xf0 ^ (0xcc | ~0xaa).
; CHECK-LABEL: @with_not
; CHECK:       @llvm.x86.avx512.pternlog.d.256({{.*}}, i32 45)
; CHECK-NEXT:  bitcast <8 x i32> {{.*}} to <4 x i64>
define <4 x i64> @with_not(<4 x i64> %x, <4 x i64> %y, <4 x i64> %z) {
  %not = xor <4 x i64> %z, splat (i64 -1)
  %some = or <4 x i64> %x, %not
  %result = xor <4 x i64> %y, %some
  ret <4 x i64> %result
}

; CHECK-LABEL: @four_inputs
; CHECK-NOT:   call
; CHECK:       ret
define <16 x i32> @four_inputs(<16 x i32> %w, <16 x i32> %x, <16 x i32> %y, <16 x i32> %z) {
  %first = and <16 x i32> %w, %x
  %second = and <16 x i32> %y, %z
  %result = or <16 x i32> %first, %second
  ret <16 x i32> %result
}
