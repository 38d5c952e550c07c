#include "weft/Queue.h"

#include "runtime/Dispatcher.h"
#include "runtime/Queue.h"
#include "runtime/api/Types.h"
#include "support/Settings.h"

namespace weft {

bool Event::isOver() const { return !event || event->isOver(); }

void Event::wait() const {
  if (!event) return;
  runtime::Dispatcher::get().wait(*event);
  if (event->error()) std::rethrow_exception(event->error());
}

Queue::Queue(unsigned threads) : queue(std::make_shared<runtime::Queue>(threads)) {}

Queue::~Queue() {
  try {
    finish();
  } catch (const std::exception &error) {
    log(std::string("a queue was destroyed with an error that finish() never reported: ") + error.what());
  }
}

Event Queue::launch(const Kernel &kernel, const Range &range, const std::vector<Event> &after) {
  const runtime::Range converted = api::rangeOfLaunch(*kernel.kernel, range);
  runtime::Queue::Order order;
  for (const Event &earlier : after)
    if (earlier.event) order.after.push_back(earlier.event);
  return Event(queue->launch(*kernel.kernel, converted, order));
}

void Queue::finish() { queue->finish(); }

} // namespace weft
