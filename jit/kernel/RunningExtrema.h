#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace weft::jit {

/// Drops the test for NaN from an `fmin` or `fmax` of which one operand can't be NaN, as a running extremum can't if it
/// starts from a number.
///
///   %top = phi [-inf, ...], [%next, ...]
///   %next = call float @llvm.maxnum.f32(%top, %x)    =>    %next = select (%x > %top), %x, %top
///
/// That is one instruction in place of three. Of two zeros it may pick the other one, so it runs once for all variants.
void simplifyRunningExtrema(llvm::Function &kernel);

} // namespace weft::jit
