; RUN: weft-opt split-gathers %s | FileCheck %s

; CHECK-LABEL: @whole
; CHECK: [[INDEX:%.*]] = extractelement <2 x i32> %indices, i64 0
; CHECK: [[WIDE:%.*]] = sext i32 [[INDEX]] to i64
; CHECK: [[ADDRESS:%.*]] = getelementptr float, ptr %table, i64 [[WIDE]]
; CHECK: load float, ptr [[ADDRESS]]
; CHECK: extractelement <2 x i32> %indices, i64 1
; CHECK-NOT: call
define <2 x float> @whole(ptr %table, <2 x i32> %indices) {
  %wide = sext <2 x i32> %indices to <2 x i64>
  %addresses = getelementptr float, ptr %table, <2 x i64> %wide
  %values = call <2 x float> @llvm.masked.gather(<2 x ptr> %addresses, <2 x i1> splat (i1 true), <2 x float> poison)
  ret <2 x float> %values
}

; CHECK-LABEL: @masked
; CHECK: call <2 x float> @llvm.masked.gather
define <2 x float> @masked(<2 x ptr> %addresses, <2 x i1> %mask) {
  %values = call <2 x float> @llvm.masked.gather(<2 x ptr> %addresses, <2 x i1> %mask, <2 x float> poison)
  ret <2 x float> %values
}
