#pragma once

#include "weft/Kernel.h"

namespace weft {

namespace runtime {
class Event;
class Queue;
} // namespace runtime

/// The progress of a launch. One that is default-constructed is over.
class WEFT_API Event {
public:
  Event() = default;

  bool isOver() const;

  /// Works on the launch until it is over. Throws its Error, if it failed.
  void wait() const;

private:
  friend class Queue;

  explicit Event(std::shared_ptr<runtime::Event> event) : event(std::move(event)) {}

  std::shared_ptr<runtime::Event> event;
};

/// Runs launches one after another. It may be used from several threads.
class WEFT_API Queue {
public:
  /// A launch uses at most `threads`; 0 is all that the process may use.
  explicit Queue(unsigned threads = 0);

  /// Waits for all launches.
  ~Queue();

  Queue(const Queue &) = delete;
  Queue &operator=(const Queue &) = delete;

  /// Starts a kernel, with the arguments that it has now, once earlier launches and all of `after` are over.
  /// A short launch may be over by the time that this returns.
  Event launch(const Kernel &kernel, const Range &range, const std::vector<Event> &after = {});

  /// Works on the launches until all are over. Throws the first Error that one has met since the last call.
  void finish();

private:
  std::shared_ptr<runtime::Queue> queue;
};

} // namespace weft
