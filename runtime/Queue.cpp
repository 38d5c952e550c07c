#include "runtime/Queue.h"

#include "runtime/Arithmetic.h"
#include "runtime/Dispatcher.h"
#include "runtime/Launch.h"
#include "runtime/Resources.h"

#include <algorithm>
#include <utility>

namespace weft::runtime {
namespace {

/// The longest that a command should keep the thread that submits it. Beyond this, a hand-over costs under a percent.
constexpr std::chrono::milliseconds patience{2};

bool isComplete(const std::shared_ptr<Event> &event) { return event->status() == Event::Status::Complete; }
bool isOver(const std::shared_ptr<Event> &event) { return event->isOver(); }

/// Drops the events that are over whenever the list is full, which takes constant time on average.
void appendAndPrune(EventList &list, std::shared_ptr<Event> event) {
  if (list.size() == list.capacity()) {
    std::erase_if(list, isOver);
    list.reserve(2 * list.size());
  }
  list.push_back(std::move(event));
}

} // namespace

Queue::Queue(unsigned threads, bool isInOrder)
    : threads(threads ? std::min(threads, threadCount()) : threadCount()), isInOrder(isInOrder) {}

Leader &Queue::idleLeader() {
  if (idleLeaders.empty()) idleLeaders.emplace_front().threads = threads;
  return idleLeaders.front();
}

std::shared_ptr<Event> Queue::submit(const Order &order, auto runIfQuick, auto makeWork) {
  const std::lock_guard lock(mutex);
  if (barrier && barrier->isOver()) barrier = nullptr;
  if (order.followsAll) std::erase_if(unordered, isOver);
  std::exception_ptr failure;
  if (!barrier && (!order.followsAll || unordered.empty()) && std::ranges::all_of(order.after, isComplete)) {
    const auto start = order.wantsEvent ? Clock::now() : Clock::time_point();
    try {
      if (runIfQuick(idleLeader())) return order.wantsEvent ? Event::completed({start, start, Clock::now()}) : nullptr;
    } catch (const Error &) {
      // The command has begun, so it fails in the same way as one that was handed over.
      failure = std::current_exception();
    }
  }

  EventList earlier = order.after;
  if (barrier) earlier.push_back(barrier);
  if (order.followsAll) earlier.insert(earlier.end(), unordered.begin(), unordered.end());
  auto work = [self = shared_from_this(), work = makeWork(), after = order.after, failure] {
    const auto fail = [&](Leader &) { std::rethrow_exception(failure); };
    failure ? self->run(fail, after) : self->run(std::cref(work), after);
  };
  std::shared_ptr<Event> event = Dispatcher::get().submit(std::move(work), earlier, *this);
  if (order.followsAll) unordered.clear(); // This command stands for them.
  if (isInOrder || order.precedesAll)
    barrier = event;
  else
    appendAndPrune(unordered, event);
  return event;
}

void Queue::run(const std::function<void(Leader &)> &work, const EventList &after) {
  if (!std::ranges::all_of(after, isComplete)) throw PrerequisiteFailed();
  Lock lock(mutex);
  Leader &leader = idleLeader();
  std::list<Leader> taken;
  taken.splice(taken.end(), idleLeaders, idleLeaders.begin());
  lock.unlock();
  try {
    work(leader);
  } catch (...) {
    lock.lock();
    if (!firstError) firstError = std::current_exception();
    throw;
  }
  lock.lock();
  idleLeaders.splice(idleLeaders.begin(), taken);
}

std::shared_ptr<Event> Queue::launch(const Kernel &kernel, const Range &range, const Order &order) {
  if (volume(range.globalSize) == 0) return mark(order);
  return submit(
      order,
      [&](Leader &leader) { return runLaunchIfQuick(kernel.variants, range, kernel.arguments, leader, patience); },
      [&] { return [kernel, range](Leader &leader) { runLaunch(kernel, range, leader); }; });
}

std::shared_ptr<Event> Queue::transfer(const Order &order, const Box &target, auto run, const auto &source) {
  const auto runIfQuick = [&](Leader &leader) {
    if (longestTransferTime(target) > patience) return false;
    run(target, source, leader);
    return true;
  };
  return submit(order, runIfQuick, [&] { return [=](Leader &leader) { run(target, source, leader); }; });
}

std::shared_ptr<Event> Queue::copy(const Box &target, const Box &source, const Order &order) {
  return transfer(order, target, runCopy, source);
}

std::shared_ptr<Event> Queue::fill(const Box &target, const Pattern &pattern, const Order &order) {
  return transfer(order, target, runFill, pattern);
}

std::shared_ptr<Event> Queue::replay(const std::shared_ptr<const Recording> &recording, const Order &order) {
  size_t done = 0;
  return submit(
      order,
      [&](Leader &leader) {
        done = recording->runWhileQuick(leader, patience);
        return done == recording->size();
      },
      [&] { return [recording, done](Leader &leader) { recording->runFrom(done, leader); }; });
}

std::shared_ptr<Event> Queue::call(std::function<void()> function, const Order &order) {
  return submit(
      order, [](Leader &) { return false; },
      [&] { return [function = std::move(function)](Leader &) { function(); }; });
}

std::shared_ptr<Event> Queue::mark(const Order &order) {
  return submit(order, [](Leader &) { return true; }, [] { return [](Leader &) {}; });
}

void Queue::awaitSubmitted(Lock &lock) {
  if (!barrier && unordered.empty()) return;
  EventList awaited = unordered;
  if (barrier) awaited.push_back(barrier);
  lock.unlock();
  for (const auto &event : awaited) Dispatcher::get().wait(*event);
  lock.lock();
  std::erase_if(unordered, isOver);
}

void Queue::wait() {
  Lock lock(mutex);
  awaitSubmitted(lock);
}

void Queue::finish() {
  Lock lock(mutex);
  awaitSubmitted(lock);
  if (firstError) std::rethrow_exception(std::exchange(firstError, nullptr));
}

} // namespace weft::runtime
