#pragma once

#include <stdexcept>
#include <string>

/// Marks what libweft.so exports.
#define WEFT_API __attribute__((visibility("default")))

namespace weft {

/// The one exception that Weft throws. Its message names the cause.
class WEFT_API Error : public std::runtime_error {
public:
  enum class Kind {
    InvalidArgument, ///< The caller passed something that does not fit: an argument, a size, a name.
    InvalidModule,   ///< The module is damaged, or is not SPIR-V.
    Unsupported,     ///< The module is well formed, but needs something that Weft refuses.
    LaunchFailed,    ///< A command could not run to its end.
    OutOfMemory,
    Internal, ///< A fault in Weft.
  };

  Error(Kind kind, const std::string &message) : std::runtime_error(message), errorKind(kind) {}

  Kind kind() const noexcept { return errorKind; }

private:
  Kind errorKind;
};

} // namespace weft
