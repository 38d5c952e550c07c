#include "runtime/Mutex.h"

#include "weft/Error.h"

#include <gtest/gtest.h>

namespace weft::runtime {
namespace {

TEST(Mutex, OnlyOneThatWasHeldAtAForkIsLostToTheChild) {
  Mutex held, free;
  const std::lock_guard lock(held);
  const auto child = [&] {
    EXPECT_THROW(held.lock(), Error);
    free.lock();
    EXPECT_FALSE(free.try_lock());
    _exit(testing::Test::HasFailure());
  };
  EXPECT_EXIT(child(), testing::ExitedWithCode(0), "");
}

} // namespace
} // namespace weft::runtime
