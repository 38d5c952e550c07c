#pragma once

#include "abi/ModuleInfo.h"

#include <llvm/Support/Alignment.h>

namespace llvm {
class Function;
class IRBuilderBase;
class Value;
} // namespace llvm

namespace weft::jit {

/// A thread's scratch memory, from low addresses to high:
///
///   | margin | local variables | local arguments | arrays with an element for each slot | margin |
///
/// A slot is a work-item of the group if the kernel has barriers, and otherwise a lane of the tile. The margins hold
/// nothing. Inactive lanes may read and write them, and so may a vector that sticks out of an array.
struct Scratch {
  static constexpr uint64_t margin = 4096;

  uint64_t localVariableBytes = 0; ///< A multiple of abi::maxAlignment.
  uint64_t bytesPerSlot = 0;

  /// Makes room for an array, and returns what `arrayAddress` and `elementAddress` know it by.
  uint64_t addArray(uint64_t elementSize, llvm::Align alignment);
};

llvm::Value *arrayAddress(llvm::IRBuilderBase &builder, uint64_t array);
/// That of the work-item's own element.
llvm::Value *elementAddress(llvm::IRBuilderBase &builder, uint64_t array, uint64_t elementSize);

/// Moves the kernel's local variables, and the private ones that did not become registers, into scratch memory.
///
/// A private array whose accesses all have one size is interleaved: element `i` of all slots is one row, so that a tile
/// reads it as a vector. Any other keeps its plain layout, once for each slot.
///
/// Atomic operations on local memory get the scope of a single thread, since that is what runs a group.
Scratch moveVariablesToScratch(llvm::Function &kernel, const abi::KernelInfo &info);

/// Whether an address is known to lie in scratch memory, which no other thread touches.
bool isInScratch(const llvm::Value *address);

} // namespace weft::jit
