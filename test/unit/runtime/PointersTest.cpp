// Which compiled kernels may be told that their buffers are disjoint.

#include "jit/Program.h"

#include <gtest/gtest.h>

namespace weft {
namespace {

jit::KernelTraits traitsOf(const std::string &source) {
  const jit::Program program({.modules = {{ModuleInput::Language::OpenClC, source}}});
  return program.compile(program.info().kernels.at(0), {}).traits;
}

bool makesPointers(const std::string &source) { return traitsOf(source).makesPointers; }

TEST(Pointers, ThoseThatAreLoadedOrCastMayReachAnything) {
  EXPECT_TRUE(makesPointers("typedef struct { global int *next; } Link;"
                            "kernel void k(global Link *link) { *link->next = 1; }"));
  EXPECT_TRUE(makesPointers("kernel void k(ulong address) { *(global int *)address = 1; }"));
}

TEST(Pointers, ArgumentsAndImagesReachOnlyTheirOwnMemory) {
  EXPECT_FALSE(makesPointers("kernel void k(global int *a, global int *b, int n) { (n ? a : b)[a[n]] = 1; }"));
  EXPECT_FALSE(makesPointers("kernel void k(read_only image1d_t in, global int4 *out) { *out = read_imagei(in, 0); }"));
}

TEST(Pointers, ThoseInAStructCountAsParameters) {
  const jit::KernelTraits traits = traitsOf("typedef struct { ulong address; float scale; int n; } Captures;"
                                            "kernel void k(long unused, Captures c) {"
                                            "  for (int i = get_global_id(0); i < c.n; i += (int)get_global_size(0))"
                                            "    ((global float *)c.address)[i] *= c.scale;"
                                            "}");
  EXPECT_FALSE(traits.makesPointers);
  EXPECT_EQ(traits.members, (std::vector<jit::Member>{{1, 8, 8, true}, {1, 20, 4, false}}));
  EXPECT_EQ(traits.steeringParameters, std::vector{3U});
  EXPECT_EQ(traits.writtenParameters, std::vector{2U});
  EXPECT_EQ(traits.gridBounds, (std::vector<jit::GridBound>{{3, 0}}));
}

} // namespace
} // namespace weft
