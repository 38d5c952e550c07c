#include "builtins/lane/Half.h"
#include "builtins/lane/Export.h"

namespace weft::lane {

WEFT_EXPORT_FLOAT(fromHalf, (uint16_t half), (half))
WEFT_EXPORT_FLOAT(toHalf, (Real x), (x))

} // namespace weft::lane
