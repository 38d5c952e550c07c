// OpenCL.std's math and common functions.

#include "builtins/Call.h"

using namespace llvm;

namespace weft::builtins {
namespace {

StringRef functionName(const Call &call) { return StringRef(call.stem.name).drop_front(strlen("ocl_")); }

Value *fromLibrary(Call &call) { return call.library(functionName(call), call.operands, call.type); }

Value *multiplyAdd(Call &call) { return call.multiplyAdd(call[0], call[1], call[2]); }

Value *clamp(Call &call) { return call.CreateMinNum(call.CreateMaxNum(call[0], call[1]), call[2]); }

constexpr Builtin table[] = {
    {"ocl_ceil", "F:F", intrinsic<Intrinsic::ceil>},
    {"ocl_copysign", "F:FF", intrinsic<Intrinsic::copysign>},
    {"ocl_erfc", "F:F", fromLibrary},
    {"ocl_exp", "F:F", fromLibrary},
    {"ocl_fabs", "F:F", intrinsic<Intrinsic::fabs>},
    {"ocl_fclamp", "F:FFF", clamp},
    {"ocl_floor", "F:F", intrinsic<Intrinsic::floor>},
    {"ocl_fma", "F:FFF", intrinsic<Intrinsic::fma>},
    {"ocl_fmax", "F:FF", intrinsic<Intrinsic::maxnum>},
    {"ocl_fmax_common", "F:FF", intrinsic<Intrinsic::maxnum>},
    {"ocl_fmin", "F:FF", intrinsic<Intrinsic::minnum>},
    {"ocl_fmin_common", "F:FF", intrinsic<Intrinsic::minnum>},
    {"ocl_log", "F:F", fromLibrary},
    {"ocl_mad", "F:FFF", multiplyAdd},
    {"ocl_pow", "F:FF", fromLibrary},
    {"ocl_rint", "F:F", intrinsic<Intrinsic::roundeven>},
    {"ocl_rsqrt", "F:F", fromLibrary},
    {"ocl_sqrt", "F:F", intrinsic<Intrinsic::sqrt>},
    {"ocl_trunc", "F:F", intrinsic<Intrinsic::trunc>},
};

} // namespace

std::span<const Builtin> mathBuiltins() { return table; }

} // namespace weft::builtins
