#include "ir/Intrinsics.h"

#include <llvm/ADT/STLExtras.h>

using namespace llvm;

namespace weft::ir {
namespace {

constexpr Intrinsic::ID portable[] = {
    Intrinsic::abs,
    Intrinsic::smin,
    Intrinsic::smax,
    Intrinsic::umin,
    Intrinsic::umax,
    Intrinsic::scmp,
    Intrinsic::ucmp,
    Intrinsic::sadd_sat,
    Intrinsic::ssub_sat,
    Intrinsic::uadd_sat,
    Intrinsic::usub_sat,
    Intrinsic::sadd_with_overflow,
    Intrinsic::ssub_with_overflow,
    Intrinsic::smul_with_overflow,
    Intrinsic::uadd_with_overflow,
    Intrinsic::usub_with_overflow,
    Intrinsic::umul_with_overflow,
    Intrinsic::bswap,
    Intrinsic::bitreverse,
    Intrinsic::ctpop,
    Intrinsic::ctlz,
    Intrinsic::cttz,
    Intrinsic::fshl,
    Intrinsic::fshr,
    Intrinsic::fabs,
    Intrinsic::copysign,
    Intrinsic::sqrt,
    Intrinsic::fmuladd,
    Intrinsic::floor,
    Intrinsic::ceil,
    Intrinsic::trunc,
    Intrinsic::rint,
    Intrinsic::roundeven,
    Intrinsic::minnum,
    Intrinsic::maxnum,
    Intrinsic::minimum,
    Intrinsic::maximum,
    Intrinsic::fptosi_sat,
    Intrinsic::fptoui_sat,
    Intrinsic::memcpy,
    Intrinsic::memmove,
    Intrinsic::memset,
    Intrinsic::assume,
    Intrinsic::expect,
};

constexpr Intrinsic::ID hints[] = {
    Intrinsic::lifetime_start, Intrinsic::lifetime_end, Intrinsic::invariant_end,  Intrinsic::prefetch,
    Intrinsic::donothing,      Intrinsic::sideeffect,   Intrinsic::var_annotation,
};

} // namespace

bool isPortable(Intrinsic::ID intrinsic) { return is_contained(portable, intrinsic); }
bool isHint(Intrinsic::ID intrinsic) { return is_contained(hints, intrinsic); }

} // namespace weft::ir
