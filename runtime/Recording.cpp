#include "runtime/Recording.h"

#include "runtime/Arithmetic.h"
#include "runtime/Launch.h"

namespace weft::runtime {

Duration longestTransferTime(const Box &target) { return Duration(volume(target.size)); }

void Recording::launch(const Kernel &kernel, const Range &range) {
  if (volume(range.globalSize) != 0) steps.emplace_back(Launch{kernel, range});
}

void Recording::Launch::run(Leader &leader) const { runLaunch(kernel, range, leader); }

bool Recording::Launch::runIfQuick(Leader &leader, Duration &patience) const {
  const std::optional<Duration> taken = runLaunchIfQuick(kernel.variants, range, kernel.arguments, leader, patience);
  patience -= taken.value_or(Duration());
  return taken.has_value();
}

template <class Source, void (*Run)(const Box &, const Source &, Leader &)>
bool Recording::Transfer<Source, Run>::runIfQuick(Leader &leader, Duration &patience) const {
  const Duration expected = longestTransferTime(target);
  if (expected > patience) return false;
  patience -= expected;
  run(leader);
  return true;
}

size_t Recording::runWhileQuick(Leader &leader, Duration patience) const {
  const auto runIfQuick = [&](const auto &step) { return step.runIfQuick(leader, patience); };
  size_t done = 0;
  while (done < steps.size() && std::visit(runIfQuick, steps[done])) ++done;
  return done;
}

void Recording::runFrom(size_t first, Leader &leader) const {
  for (const auto &each : std::span(steps).subspan(first))
    std::visit([&](const auto &step) { step.run(leader); }, each);
}

} // namespace weft::runtime
