#include "runtime/Dispatcher.h"

#include "runtime/PerProcess.h"
#include "runtime/Program.h"
#include "weft/Error.h"

#include <algorithm>
#include <thread>
#include <utility>

namespace weft::runtime {
namespace {

/// Most hosts wait right after they enqueue. Their own thread should get the command, since it is running already and
/// its core has the data, so the dispatcher's thread holds back this long.
constexpr std::chrono::microseconds courtesy{20};

} // namespace

Dispatcher &Dispatcher::get() { return perProcess<Dispatcher>(); }

std::shared_ptr<Event> Dispatcher::submit(std::function<void()> work, const EventList &after, const Queue &queue) {
  auto event = makeHostEvent();
  event->work = std::move(work);
  event->queue = &queue;
  for (const auto &earlier : after) checkIsOurs(*earlier);

  const Lock lock(mutex);
  if (!hasThread) std::thread([this] { serve(); }).detach();
  hasThread = true;
  event->sequenceNumber = ++submissions;
  event->state = Event::Status::Waiting;
  for (const auto &earlier : after) {
    if (earlier->isOver()) continue;
    earlier->dependents.push_back(event);
    ++event->blockers;
  }
  if (event->blockers == 0) makeReady(event);
  callOwnThread();
  return event;
}

std::shared_ptr<Event> Dispatcher::makeHostEvent() {
  auto event = std::make_shared<Event>();
  event->state = Event::Status::Ready;
  event->dispatcher = this;
  event->timeline.queued = Clock::now();
  return event;
}

bool Dispatcher::conclude(Event &event, std::exception_ptr failure) {
  checkIsOurs(event);
  Lock lock(mutex);
  if (event.isOver()) return false;
  end(event, std::move(failure));
  callOwnThread();
  callBack(lock);
  return true;
}

void Dispatcher::whenReached(Event &event, Event::Status status, std::function<void()> function) {
  checkIsOurs(event);
  Lock lock(mutex);
  if (event.status() < status) return event.callbacks.push_back({status, std::move(function)});
  lock.unlock();
  function();
}

void Dispatcher::wait(const Event &event) {
  if (event.isOver()) return;
  checkIsOurs(event);
  // Another queue's command might wait for this very thread, so it is left alone.
  const auto leadsToEvent = [&](const auto &other) {
    return other->queue == event.queue && other->sequenceNumber <= event.sequenceNumber;
  };
  Lock lock(mutex);
  while (!event.isOver()) {
    if (const auto next = std::ranges::find_if(ready, leadsToEvent); next != ready.end()) {
      run(lock, next);
    } else {
      callOwnThread();
      progressed.wait(lock);
    }
  }
  callOwnThread();
}

void Dispatcher::checkIsOurs(const Event &event) const {
  if (!event.isOver() && event.dispatcher != this)
    throw Error(Error::Kind::LaunchFailed,
                "a command that was pending when the process forked cannot finish in the child");
}

void Dispatcher::advance(Event &event, Event::Status status) {
  event.state = status;
  for (Event::Callback &callback : std::exchange(event.callbacks, {})) {
    if (callback.status <= status)
      dueCallbacks.push_back(std::move(callback.function));
    else
      event.callbacks.push_back(std::move(callback));
  }
}

void Dispatcher::callBack(Lock &lock) {
  if (dueCallbacks.empty()) return;
  auto functions = std::exchange(dueCallbacks, {});
  callOwnThread();
  lock.unlock();
  for (const auto &function : functions) function();
  functions.clear(); // What they hold may run the host's code as it is released.
  lock.lock();
}

void Dispatcher::makeReady(std::shared_ptr<Event> event) {
  advance(*event, Event::Status::Ready);
  ready.push_back(std::move(event));
}

void Dispatcher::run(Lock &lock, const ReadyList::iterator &position) {
  const std::shared_ptr<Event> event = std::move(*position);
  ready.erase(position);
  callOwnThread();
  advance(*event, Event::Status::Running);
  callBack(lock);
  // Programs tune themselves by these times, so compiling counts as part of the wait.
  const Clock::time_point start = Clock::now() - timeSpentCompiling();
  lock.unlock();

  std::exception_ptr failure;
  try {
    std::exchange(event->work, nullptr)();
  } catch (...) {
    failure = std::current_exception();
  }
  lock.lock();
  event->timeline.started = start + timeSpentCompiling();
  end(*event, failure);
  callBack(lock);
}

void Dispatcher::end(Event &event, std::exception_ptr failure) {
  event.timeline.ended = Clock::now();
  event.failure = std::move(failure);
  advance(event, event.failure ? Event::Status::Failed : Event::Status::Complete);
  for (auto &dependent : std::exchange(event.dependents, {}))
    if (--dependent->blockers == 0) makeReady(std::move(dependent));
  progressed.notify_all();
}

void Dispatcher::callOwnThread() {
  if (!ready.empty()) workArrived.notify_one();
}

void Dispatcher::serve() {
  pthread_setname_np(pthread_self(), "weft-dispatcher");
  for (Lock lock(mutex);;) {
    workArrived.wait(lock, [this] { return !ready.empty(); });
    lock.unlock();
    std::this_thread::sleep_for(courtesy);
    lock.lock();
    while (!ready.empty()) run(lock, ready.begin());
  }
}

} // namespace weft::runtime
