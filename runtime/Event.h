#pragma once

#include "runtime/Clock.h"
#include "weft/Error.h"

#include <atomic>
#include <exception>
#include <functional>
#include <memory>
#include <vector>

namespace weft::runtime {

class Dispatcher;
class Queue;

/// The progress of a command, or of something that the host does. A Dispatcher makes it and moves it along.
class Event {
public:
  enum class Status { Waiting, Ready, Running, Complete, Failed };

  struct Times {
    Clock::time_point queued, started, ended;
  };

  /// For a command that is over already.
  static std::shared_ptr<Event> completed(const Times &times) {
    auto event = std::make_shared<Event>();
    event->state = Status::Complete;
    event->timeline = times;
    return event;
  }

  Status status() const { return state.load(std::memory_order_acquire); }
  bool isOver() const { return status() >= Status::Complete; }

  /// These two may be read once the event is over.
  const Times &times() const { return timeline; }
  std::exception_ptr error() const { return failure; }

private:
  friend class Dispatcher;

  std::atomic<Status> state = Status::Waiting;
  Times timeline;
  std::exception_ptr failure;
  const Dispatcher *dispatcher = nullptr;
  const Queue *queue = nullptr; ///< Only ever compared.
  uint64_t sequenceNumber = 0;

  struct Callback {
    Status status;
    std::function<void()> function;
  };

  // Guarded by the dispatcher's mutex.
  std::function<void()> work;
  size_t blockers = 0;
  std::vector<std::shared_ptr<Event>> dependents;
  std::vector<Callback> callbacks;
};

/// The error of a command that never ran.
class PrerequisiteFailed : public Error {
public:
  PrerequisiteFailed() : Error(Kind::LaunchFailed, "the command did not run: an event that it waited for failed") {}
};

using EventList = std::vector<std::shared_ptr<Event>>;

} // namespace weft::runtime
