#pragma once

#include "runtime/Event.h"
#include "runtime/Recording.h"

namespace weft::runtime {

/// Runs commands. It may be used from several threads, and lives on until its commands are over.
///
/// A short command that has nothing to wait for runs at once, on the thread that submits it. That allocates nothing
/// and wakes nobody; its event is null unless the caller asks for one.
class Queue : public std::enable_shared_from_this<Queue> {
public:
  struct Order {
    EventList after; ///< Of any queue. If one of them fails, so does the command, without running.
    bool wantsEvent = false;
    bool followsAll = false;  ///< It waits for all earlier commands, also in a queue that is out of order.
    bool precedesAll = false; ///< Likewise, all later commands wait for it.
  };

  /// A command uses at most `threads`; 0 is all that there are.
  explicit Queue(unsigned threads = 0, bool isInOrder = true);

  /// The launch has been checked. It keeps the arguments that the kernel has now.
  std::shared_ptr<Event> launch(const Kernel &kernel, const Range &range, const Order &order);

  /// The two have the same size.
  std::shared_ptr<Event> copy(const Box &target, const Box &source, const Order &order);
  std::shared_ptr<Event> fill(const Box &target, const Pattern &pattern, const Order &order);

  /// All of the recording's commands, as one.
  std::shared_ptr<Event> replay(const std::shared_ptr<const Recording> &recording, const Order &order);

  /// Runs the host's own code, with no lock held.
  std::shared_ptr<Event> call(std::function<void()> function, const Order &order);

  /// A command that does nothing.
  std::shared_ptr<Event> mark(const Order &order);

  /// Waits for the commands submitted so far.
  void wait();

  /// Does the same, and throws the first error that a command has met since the last call.
  void finish();

private:
  using Lock = std::unique_lock<Mutex>;

  std::shared_ptr<Event> submit(const Order &order, auto runIfQuick, auto makeWork);
  std::shared_ptr<Event> transfer(const Order &order, const Box &target, auto run, const auto &source);
  void run(const std::function<void(Leader &)> &work, const EventList &after);
  Leader &idleLeader();
  void awaitSubmitted(Lock &lock);

  const unsigned threads;
  const bool isInOrder;

  Mutex mutex;                    ///< Guards all that follows, and is held while a short command runs.
  std::shared_ptr<Event> barrier; ///< The last command that later ones wait for. In order, each command is one.
  EventList unordered;            ///< The others that may not be over.
  std::exception_ptr firstError;
  std::list<Leader> idleLeaders; ///< A command takes one while it runs.
};

} // namespace weft::runtime
