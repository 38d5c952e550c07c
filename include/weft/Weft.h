#pragma once

// The whole C++ API. docs/cpp-api.md describes it.

#include "weft/Buffer.h"
#include "weft/Error.h"
#include "weft/Finding.h"
#include "weft/Image.h"
#include "weft/Kernel.h"
#include "weft/Program.h"
#include "weft/Queue.h"
#include "weft/Range.h"
#include "weft/Types.h"
