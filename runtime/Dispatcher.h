#pragma once

#include "runtime/Event.h"

#include <condition_variable>
#include <deque>
#include <mutex>

namespace weft::runtime {

/// Starts each command once those that it follows are over.
///
/// A thread that waits for a command runs it, and those before it in its queue. A thread of the dispatcher's own runs
/// what nobody is waiting for. No lock is held while a command or a callback runs.
class Dispatcher {
public:
  /// The process's one dispatcher.
  static Dispatcher &get();

  /// `work` runs when all of `after` are over, whether or not they failed. If it throws, the event fails.
  std::shared_ptr<Event> submit(std::function<void()> work, const EventList &after, const Queue &queue);

  /// An event that is over when the host calls `conclude`.
  std::shared_ptr<Event> makeHostEvent();

  /// Ends an event, with a failure unless that is null. Returns false if it was over already.
  bool conclude(Event &event, std::exception_ptr failure);

  /// Calls `function` once the event has reached `status` or a later one: at once if it has, and otherwise on the
  /// thread that takes it there, which is never one of TBB's workers. The function must not throw.
  void whenReached(Event &event, Event::Status status, std::function<void()> function);

  /// Returns when the event is over.
  void wait(const Event &event);

private:
  using Lock = std::unique_lock<std::mutex>;
  using ReadyList = std::deque<std::shared_ptr<Event>>;

  void checkIsOurs(const Event &event) const;
  void advance(Event &event, Event::Status status);
  void callBack(Lock &lock);
  void makeReady(std::shared_ptr<Event> event);
  void run(Lock &lock, const ReadyList::iterator &position);
  void end(Event &event, std::exception_ptr failure);
  void callOwnThread();
  [[noreturn]] void serve();

  std::mutex mutex;
  ReadyList ready;
  std::vector<std::function<void()>> dueCallbacks; ///< Empty whenever the mutex is free.
  uint64_t submissions = 0;
  bool hasThread = false;
  std::condition_variable workArrived; ///< For the dispatcher's thread.
  std::condition_variable progressed;  ///< For threads in `wait`.
};

} // namespace weft::runtime
