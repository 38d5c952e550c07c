#pragma once

#include <cstdint>

namespace weft::abi {

// SPIR-V's numbers, as the operands of builtins have them.

/// The widest first.
enum Scope : uint32_t { CrossDeviceScope, DeviceScope, WorkGroupScope, SubGroupScope, WorkItemScope };

enum StorageClass : uint32_t { LocalStorage = 4, GlobalStorage = 5, PrivateStorage = 7 };

enum Semantics : uint32_t {
  Acquire = 0x2,
  Release = 0x4,
  AcquireRelease = 0x8,
  SequentiallyConsistent = 0x10,
  LocalMemory = 0x100,
  GlobalMemory = 0x200,
};

} // namespace weft::abi
