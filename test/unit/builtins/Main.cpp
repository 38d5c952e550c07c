// The tests run once for each CPU level that WEFT_CPU names. A host that lacks a level cannot run its code.

#include "weft/Types.h"

#include <gtest/gtest.h>

int main(int count, char **words) {
  constexpr int skipped = 77;
  testing::InitGoogleTest(&count, words);
  return weft::deviceInfo().vectorBits > 128 && !__builtin_cpu_supports("avx2") ? skipped : RUN_ALL_TESTS();
}
