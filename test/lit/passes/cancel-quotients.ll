; RUN: weft-opt cancel-quotients %s | FileCheck %s

@tile = internal addrspace(3) global [18 x [18 x float]] undef

; The plane, the row and the column make the id again.
; CHECK-LABEL: @flat
; CHECK-NOT:   {{udiv|urem}}
; CHECK:       add i32 {{.*}}, 27
define float @flat(ptr %in, i32 %id) {
  %x = urem i32 %id, 28
  %rows = udiv i32 %id, 28
  %y = urem i32 %rows, 20
  %plane = udiv i32 %id, 560
  %first = mul i32 %plane, 20
  %row = add i32 %first, %y
  %start = mul i32 %row, 28
  %own = add i32 %start, %x
  %index = add i32 %own, 27
  %wide = sext i32 %index to i64
  %address = getelementptr float, ptr %in, i64 %wide
  %value = load float, ptr %address
  ret float %value
}

; CHECK-LABEL: @rows
; CHECK-NOT:   {{udiv|urem}}
; CHECK:       mul i32 %i, 4
define void @rows(i32 %i, float %value) {
  %short = trunc nuw i32 %i to i16
  %row = udiv i16 %short, 18
  %column = urem i16 %short, 18
  %y = zext i16 %row to i64
  %x = zext i16 %column to i64
  %address = getelementptr [18 x float], ptr addrspace(3) @tile, i64 %y, i64 %x
  store float %value, ptr addrspace(3) %address
  ret void
}

; The quotient is of other bits than the remainder.
; CHECK-LABEL: @truncated
; CHECK:       udiv i16
; CHECK:       urem i32
define void @truncated(i32 %i, float %value) {
  %short = trunc i32 %i to i16
  %row = udiv i16 %short, 18
  %column = urem i32 %i, 18
  %y = zext i16 %row to i64
  %x = zext i32 %column to i64
  %address = getelementptr [18 x float], ptr addrspace(3) @tile, i64 %y, i64 %x
  store float %value, ptr addrspace(3) %address
  ret void
}
