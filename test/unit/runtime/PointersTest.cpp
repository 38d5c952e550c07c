// Which compiled kernels may be told that their buffers are disjoint.

#include "jit/Program.h"

#include <gtest/gtest.h>

namespace weft {
namespace {

bool makesPointers(const std::string &source) {
  const jit::Program program({.modules = {{ModuleInput::Language::OpenClC, source}}});
  return program.compile(program.info().kernels.at(0), {}).traits.makesPointers;
}

TEST(Pointers, ThoseThatAreLoadedOrCastMayReachAnything) {
  EXPECT_TRUE(makesPointers("typedef struct { global int *next; } Link;"
                            "kernel void k(global Link *link) { *link->next = 1; }"));
  EXPECT_TRUE(makesPointers("kernel void k(ulong address) { *(global int *)address = 1; }"));
}

TEST(Pointers, ArgumentsAndImagesReachOnlyTheirOwnMemory) {
  EXPECT_FALSE(makesPointers("kernel void k(global int *a, global int *b, int n) { (n ? a : b)[a[n]] = 1; }"));
  EXPECT_FALSE(makesPointers("kernel void k(read_only image1d_t in, global int4 *out) { *out = read_imagei(in, 0); }"));
}

} // namespace
} // namespace weft
