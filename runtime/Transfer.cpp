#include "runtime/Transfer.h"

#include "runtime/Arithmetic.h"
#include "runtime/Team.h"

#include <algorithm>
#include <cstring>

namespace weft::runtime {
namespace {

using namespace std::chrono_literals;

/// A piece is to a transfer what a work-group is to a launch. Every pattern's size divides it.
constexpr uint64_t smallPiece = 64 << 10;
constexpr Duration smallPieceTime = 3us;
constexpr uint64_t leastSharedBytes = 4 * smallPiece;

/// A target this large has left the caches by the time that anything reads it.
constexpr uint64_t leastStreamedBytes = 32 << 20;
constexpr uint64_t leastStreamedRow = 1024;

std::optional<uint64_t> offsetOf(const abi::Size3 &position, Box::Pitches pitches) {
  uint64_t rows = 0, slices = 0, sum = 0;
  if (__builtin_mul_overflow(position[1], pitches.row, &rows) ||
      __builtin_mul_overflow(position[2], pitches.slice, &slices) || __builtin_add_overflow(rows, slices, &sum) ||
      __builtin_add_overflow(sum, position[0], &sum))
    return std::nullopt;
  return sum;
}

/// Calls `act(row, offset, count)` on parts of rows that together cover a box of this size once.
/// Threads share them in multiples of `pieceBytes`.
template <class Action>
void forEachPart(const abi::Size3 &size, Leader &leader, uint64_t pieceBytes, const Action &act) {
  const uint64_t bytes = volume(size);
  const auto runPieces = [&](uint64_t firstPiece, uint64_t endPiece) {
    const uint64_t end = std::min(endPiece * pieceBytes, bytes);
    for (uint64_t position = firstPiece * pieceBytes; position < end;) {
      const uint64_t offset = position % size[0];
      const uint64_t count = std::min(size[0] - offset, end - position);
      act(position / size[0], offset, count);
      position += count;
    }
    if (bytes >= leastStreamedBytes) finishStreaming();
  };
  const uint64_t pieces = divideRoundingUp(bytes, pieceBytes);
  if (pieces == 1 || bytes < leastSharedBytes) return runPieces(0, pieces);

  const abi::Entry entry = [](const void *work, const abi::Launch *, void *, uint64_t first, uint64_t end) {
    (*static_cast<decltype(&runPieces)>(work))(first, end);
  };
  const Duration pieceTime = smallPieceTime * static_cast<double>(pieceBytes) / smallPiece;
  runJob({.call = {entry, &runPieces}, .endGroup = pieces, .groupTime = pieceTime}, leader);
}

} // namespace

std::optional<Box> Box::within(const Memory &whole, const abi::Size3 &origin, const abi::Size3 &size, Pitches pitches) {
  const auto offset = offsetOf(origin, pitches);
  const auto extent = offsetOf({size[0], size[1] - 1, size[2] - 1}, pitches);
  if (!offset || !extent || !whole.contains(*offset, *extent)) return std::nullopt;
  return Box{whole.slice(*offset, *extent), size, pitches};
}

bool Box::overlaps(const Box &other) const {
  if (!memory.overlaps(other.memory)) return false;
  for (uint64_t mine = 0, theirs = 0; mine < size[1] * size[2] && theirs < other.size[1] * other.size[2];) {
    if (row(mine) + size[0] <= other.row(theirs))
      ++mine;
    else if (other.row(theirs) + other.size[0] <= row(mine))
      ++theirs;
    else
      return true;
  }
  return false;
}

Pattern::Pattern(std::span<const std::byte> bytes) : isOneByte(std::ranges::count(bytes, bytes[0]) == ssize(bytes)) {
  for (size_t index = 0; index < mostBytes; ++index) repeated[index] = bytes[index & (bytes.size() - 1)];
}

void Pattern::fill(std::byte *target, size_t count) const {
  if (isOneByte) return void(std::memset(target, std::to_integer<int>(repeated[0]), count));
  const auto block = repeated; // The target cannot alias a copy, so it stays in registers.
  for (; count >= mostBytes; count -= mostBytes, target += mostBytes) std::memcpy(target, block.data(), mostBytes);
  std::memcpy(target, repeated.data(), count);
}

void runCopy(const Box &target, const Box &source, Leader &leader) {
  // Programs read a buffer into the very memory that it uses, to bring that up to date.
  if (target.row(0) == source.row(0) && target.pitches.row == source.pitches.row &&
      target.pitches.slice == source.pitches.slice)
    return;
  const uint64_t bytes = volume(target.size);
  const bool isApart = !target.overlaps(source);
  const bool isStreamed = isApart && bytes >= leastStreamedBytes && target.size[0] >= leastStreamedRow;
  forEachPart(target.size, leader, isApart ? smallPiece : bytes, [&](uint64_t row, uint64_t offset, uint64_t count) {
    if (isStreamed) return streamBytes(target.row(row) + offset, source.row(row) + offset, count);
    std::memmove(target.row(row) + offset, source.row(row) + offset, count);
  });
}

void runFill(const Box &target, const Pattern &pattern, Leader &leader) {
  // memset goes past the caches only if it is given enough at once.
  const uint64_t share = roundUp(divideRoundingUp(volume(target.size), leader.threads), smallPiece);
  forEachPart(target.size, leader, share >= leastStreamedBytes ? share : smallPiece,
              [&](uint64_t row, uint64_t offset, uint64_t count) { pattern.fill(target.row(row) + offset, count); });
}

} // namespace weft::runtime
