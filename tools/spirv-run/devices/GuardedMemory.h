#pragma once

#include <csignal>
#include <cstddef>
#include <map>
#include <span>
#include <string>

namespace spirv_run {

/// A copy of a buffer that ends right before a wide stretch of unmapped addresses, and has another before its first
/// page.
class GuardedMemory {
public:
  /// `description` is what a report calls the buffer. The copy is aligned to the largest power of two that divides its
  /// size, so to its elements' size.
  GuardedMemory(std::span<const std::byte> contents, std::string description);
  ~GuardedMemory();
  GuardedMemory(const GuardedMemory &) = delete;
  GuardedMemory &operator=(const GuardedMemory &) = delete;

  std::span<std::byte> bytes() const { return buffer; }

  /// Throws if something was written before the buffer but in its first page, where no guard can be.
  void checkMargin() const;

private:
  friend class FaultReporter;

  std::span<std::byte> reservation;
  std::span<std::byte> margin;
  std::span<std::byte> buffer;
  std::string description;
};

/// While it lives, a fault on any thread ends the process with Status::LaunchFailed, and with a message that names the
/// GuardedMemory that was overrun. None may be made or destroyed meanwhile.
class FaultReporter {
public:
  FaultReporter();
  ~FaultReporter();
  FaultReporter(const FaultReporter &) = delete;
  FaultReporter &operator=(const FaultReporter &) = delete;

private:
  static void reportAccess(const std::byte *address);

  std::map<int, struct sigaction> replaced; ///< Other drivers depend on handlers of their own.
};

} // namespace spirv_run
