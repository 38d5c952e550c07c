; RUN: weft-opt narrow-arithmetic %s | FileCheck %s

; The product fits in 16 bits without a sign, and the difference after it doesn't.
; CHECK-LABEL: @product(
; CHECK: [[HALF:%.*]] = mul i16
; CHECK: [[WIDE:%.*]] = zext i16 [[HALF]] to i32
; CHECK-NOT: sub i16
; CHECK: %less = sub i32 [[WIDE]],
define i32 @product(i8 %a, i8 %b) {
  %wideA = zext i8 %a to i32
  %wideB = zext i8 %b to i32
  %product = mul i32 %wideA, %wideB
  %less = sub i32 %product, %wideA
  ret i32 %less
}

; A shift without a sign would see the high half of a negative number.
; CHECK-LABEL: @difference(
; CHECK: sext i16
; CHECK: ashr i16
; CHECK-NOT: lshr i16
define i32 @difference(i8 %a, i8 %b) {
  %wideA = zext i8 %a to i32
  %wideB = zext i8 %b to i32
  %difference = sub i32 %wideA, %wideB
  %signed = ashr i32 %difference, 1
  %unsigned = lshr i32 %difference, 1
  %both = xor i32 %signed, %unsigned
  ret i32 %both
}
