#include "runtime/Queue.h"

#include "runtime/Arithmetic.h"
#include "runtime/CpuCount.h"
#include "runtime/Dispatcher.h"
#include "runtime/Launch.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace weft::runtime {
namespace {

/// The longest that a command should keep the thread that submits it. Beyond this, a hand-over costs under a percent.
constexpr std::chrono::milliseconds patience{2};
constexpr size_t largestQuickCopy = size_t(2) << 20;

bool isComplete(const std::shared_ptr<Event> &event) { return event->status() == Event::Status::Complete; }

} // namespace

Queue::Queue(unsigned threads) : leader{.threads = threads ? std::min(threads, threadCount()) : threadCount()} {}

std::shared_ptr<Event> Queue::submit(const Order &order, auto runIfQuick, auto makeWork) {
  const std::lock_guard lock(mutex);
  if (last && last->isOver()) last = nullptr;
  if (!last && std::ranges::all_of(order.after, isComplete)) {
    const auto start = order.wantsEvent ? Clock::now() : Clock::time_point();
    if (runIfQuick()) return order.wantsEvent ? Event::completed({start, start, Clock::now()}) : nullptr;
  }

  EventList earlier = order.after;
  if (last) earlier.push_back(last);
  auto work = [self = shared_from_this(), work = makeWork(), after = order.after] {
    self->run(std::cref(work), after);
  };
  last = Dispatcher::get().submit(std::move(work), earlier, *this);
  return last;
}

void Queue::run(const std::function<void()> &work, const EventList &after) {
  if (!std::ranges::all_of(after, isComplete)) throw PrerequisiteFailed();
  try {
    work();
  } catch (...) {
    const std::lock_guard lock(mutex);
    if (!firstError) firstError = std::current_exception();
    throw;
  }
}

std::shared_ptr<Event> Queue::launch(const Kernel &kernel, const Range &range, const Order &order) {
  if (volume(range.globalSize) == 0) return mark(order);
  return submit(
      order, [&] { return runLaunchIfQuick(kernel.variants, range, kernel.arguments, leader, patience); },
      [&] { return [this, kernel, range] { runLaunch(kernel.variants, range, kernel.arguments, leader); }; });
}

std::shared_ptr<Event> Queue::copy(const Memory &target, const Memory &source, const Order &order) {
  auto work = [target, source] { std::memmove(target.data(), source.data(), source.size()); };
  const auto runIfQuick = [&] {
    if (source.size() > largestQuickCopy) return false;
    work();
    return true;
  };
  return submit(order, runIfQuick, [&] { return work; });
}

std::shared_ptr<Event> Queue::mark(const Order &order) {
  return submit(order, [] { return true; }, [] { return [] {}; });
}

void Queue::finish() {
  std::unique_lock lock(mutex);
  if (const std::shared_ptr<Event> awaited = last) {
    lock.unlock();
    Dispatcher::get().wait(*awaited);
    lock.lock();
  }
  if (firstError) std::rethrow_exception(std::exchange(firstError, nullptr));
}

} // namespace weft::runtime
