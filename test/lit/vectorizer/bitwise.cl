// RUN: %check-kernel failed:1xi32 ran:1xi32 in:4096xi64=random:-4000000000000000000:4000000000000000000 --global 1000 \
// RUN:   --expect failed=0 --expect ran=1000 --widths=4,8
// RUN: spirv-run emit %s --stage optimize --cpu znver4 | grep pternlog

#include "../groups/Inputs/check.h"

// The second forms go through additions, and so are not fused.
#define CHECK_FUNCTIONS(type)                                                                                          \
  {                                                                                                                    \
    const type x = in[id], y = in[id + 1024], z = in[id + 2048];                                                       \
    CHECK((type)((x & y) | (z & (x ^ y))) == (type)((x & y) + (z & (x ^ y))));                                         \
    CHECK((type)(z ^ (x & (y ^ z))) == (type)((x & y) + (z - (x & z))));                                               \
    CHECK((type)(y ^ (x | ~z)) == (type)(y + (x | ~z) - 2 * (y & (x | ~z))));                                          \
  }

kernel void functions(RESULTS, global const ulong *in) {
  const int id = get_global_id(0);
  CHECK_FUNCTIONS(uchar)
  CHECK_FUNCTIONS(uint)
  CHECK_FUNCTIONS(ulong)
  FINISH();
}
