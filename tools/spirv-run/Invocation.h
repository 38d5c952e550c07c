#pragma once

#include "Images.h"
#include "Requests.h"
#include "weft/Program.h"

namespace spirv_run {

/// A launch as a command describes it, with all its words checked. Whichever device it is for, Weft reads the module
/// to learn the kernel's parameters.
class Invocation {
public:
  explicit Invocation(const Command &command);

  const weft::Signature &signature() const { return kernel.signature(); }

  /// An array as a device holds it. That is the argument itself, unless it is an image of three channels.
  const Array &storage(unsigned index) const;

  /// The size of all arrays.
  uint64_t footprint() const;

  const Command command;
  double buildSeconds = 0;
  const weft::Program program;
  weft::Kernel kernel; ///< With all arguments set but the arrays.
  const Arguments arguments;
  const Requests requests;
  std::map<unsigned, ImageLayout> images;

private:
  Arrays widened;
};

} // namespace spirv_run
