#include "runtime/Program.h"
#include "runtime/Queue.h"

#include <gtest/gtest.h>

namespace weft::runtime {
namespace {

TEST(Event, CompilingCountsAsWaiting) {
  Program program({.modules = {{ModuleInput::Language::OpenClC, "kernel void k() {}"}}}, 0);
  const abi::KernelInfo &kernel = program.info().kernels.at(0);
  Clock::duration compiling{};
  const auto compile = [&] {
    const Clock::duration before = timeSpentCompiling();
    program.variantsOf(kernel).plan({}, Arguments(kernel));
    compiling = timeSpentCompiling() - before;
  };
  const auto queue = std::make_shared<Queue>(1, true);
  const std::shared_ptr<Event> event = queue->call(compile, {.wantsEvent = true});
  queue->finish();

  const auto [queued, started, ended] = event->times();
  EXPECT_GT(compiling.count(), 0);
  EXPECT_GE(started, queued + compiling);
  EXPECT_LE(started, ended);
}

} // namespace
} // namespace weft::runtime
