#pragma once

#include "runtime/Event.h"
#include "runtime/Kernel.h"

namespace weft::runtime {

/// Runs commands one after another. It may be used from several threads, and lives on until its commands are over.
///
/// A short command that has nothing to wait for runs at once, on the thread that submits it. That allocates nothing
/// and wakes nobody; its event is null unless the caller asks for one.
class Queue : public std::enable_shared_from_this<Queue> {
public:
  struct Order {
    EventList after; ///< Of any queue. If one of them fails, so does the command, without running.
    bool wantsEvent = false;
  };

  /// A launch uses at most `threads`; 0 is all that there are.
  explicit Queue(unsigned threads = 0);

  /// The launch has been checked. It keeps the arguments that the kernel has now.
  std::shared_ptr<Event> launch(const Kernel &kernel, const Range &range, const Order &order);

  /// The two have the same size.
  std::shared_ptr<Event> copy(const Memory &target, const Memory &source, const Order &order);

  /// A command that does nothing.
  std::shared_ptr<Event> mark(const Order &order);

  /// Waits for the commands submitted so far. Throws the first error that one has met since the last call.
  void finish();

private:
  std::shared_ptr<Event> submit(const Order &order, auto runIfQuick, auto makeWork);
  void run(const std::function<void()> &work, const EventList &after);

  std::mutex mutex; ///< Guards `last` and `firstError`, and is held while a short command runs.
  std::shared_ptr<Event> last;
  std::exception_ptr firstError;
  Leader leader; ///< Belongs to the command that is running.
};

} // namespace weft::runtime
