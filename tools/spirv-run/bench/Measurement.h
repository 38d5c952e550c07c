#pragma once

#include "Results.h"
#include "bench/Statistics.h"
#include "devices/Device.h"

namespace spirv_run {

/// Work done in a launch, over its median time.
struct Rate {
  std::string name; ///< The option that gives the work: "flops" or "bytes".
  std::string unit;
  double work = 0;
  double perSecond = 0;
  std::optional<double> peak; ///< Known only for the CPU.
};

/// How a time stands to that of an earlier run.
struct Change {
  enum class Verdict { Same, Faster, Slower };

  double earlierMedian = 0;
  Verdict verdict = Verdict::Same;
};

/// All that is known of how fast one launch is on one device.
struct Measurement {
  Point point;
  std::string kernel;
  Device device; ///< With the threads that it used.
  weft::Range range;
  double buildSeconds = 0;
  double firstLaunchSeconds = 0;
  bool wasRestored = false;
  Statistics seconds;
  std::vector<Rate> rates;
  std::optional<Change> change;
};

/// Makes Weft compile its best code within the first launch, and not take it from the disk cache, unless the user's
/// settings say otherwise. It must come before any use of Weft.
void setUpForTiming();

/// Times an instance that has had its first launch. `subject` is for the progress line.
Measurement measure(const Invocation &invocation, const Device &device, Instance &instance, const Results &first,
                    const std::string &subject);

Json toJson(const Measurement &measurement);

} // namespace spirv_run
