#pragma once

#include "Json.h"
#include "devices/Instance.h"

namespace spirv_run {

/// The buffers and images after one launch.
class Results {
public:
  /// Makes the instance's first launch.
  Results(const Invocation &invocation, Instance &instance);

  /// By parameter index.
  const Array &operator[](unsigned index) const;

  /// Tells of mismatches on standard error, and lists every comparison.
  bool meetExpectations(Json &comparisons) const;

  /// Returns the arrays as text, and lists them in `buffers` if the command asks for JSON.
  std::string print(const std::vector<unsigned> &indices, bool isElided, Json &buffers) const;

  void saveOutputs(OutputFiles &files) const;

  std::vector<unsigned> changed; ///< The parameters whose arrays did.
  double launchSeconds = 0;

private:
  const Invocation &invocation;
  Arrays arrays; ///< Only those that changed.
};

} // namespace spirv_run
