; RUN: weft-opt running-extrema %s | FileCheck %s

; The maximum starts from a number, and the minimum from an argument, which may be NaN.
; CHECK:      [[WINS:%.*]] = fcmp ogt float %x, %top
; CHECK-NEXT: select i1 [[WINS]], float %x, float %top
; CHECK-NEXT: call float @llvm.minnum.f32(float %bottom, float %x)
define float @spread(ptr %p, ptr %end, float %first) {
entry:
  br label %loop
loop:
  %at = phi ptr [ %p, %entry ], [ %after, %loop ]
  %top = phi float [ 0xFFF0000000000000, %entry ], [ %higher, %loop ]
  %bottom = phi float [ %first, %entry ], [ %lower, %loop ]
  %x = load float, ptr %at
  %higher = call float @llvm.maxnum.f32(float %x, float %top)
  %lower = call float @llvm.minnum.f32(float %bottom, float %x)
  %after = getelementptr float, ptr %at, i64 1
  %done = icmp eq ptr %after, %end
  br i1 %done, label %exit, label %loop
exit:
  %spread = fsub float %higher, %lower
  ret float %spread
}
