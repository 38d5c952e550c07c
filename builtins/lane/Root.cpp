#include "builtins/lane/Export.h"
#include "builtins/lane/Instructions.h"

namespace weft::lane {

template <class Real> Real rsqrt(Real x) { return 1 / __builtin_elementwise_sqrt(x); }
template <class Real> Real nativeRsqrt(Real x) { return rsqrt(x); }

WEFT_EXPORT_UNARY(rsqrt)
WEFT_EXPORT_UNARY(nativeRsqrt)
WEFT_EXPORT_UNARY(exp)
WEFT_EXPORT_UNARY(log)
WEFT_EXPORT_UNARY(erfc)
WEFT_EXPORT_BINARY(pow)

} // namespace weft::lane
