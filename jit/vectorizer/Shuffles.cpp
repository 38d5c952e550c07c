#include "jit/vectorizer/Shuffles.h"

#include <llvm/Analysis/VectorUtils.h>

using namespace llvm;

namespace weft::jit {
namespace {

unsigned lengthOf(const Values &vectors) { return cast<FixedVectorType>(vectors[0]->getType())->getNumElements(); }

/// Lane `lane` of result `index` is element `source(index, lane)` of all the vectors together.
Values rearrange(IRBuilderBase &builder, const Values &vectors, function_ref<unsigned(unsigned, unsigned)> source) {
  Value *all = concatenateVectors(builder, vectors);
  Values results;
  for (unsigned index = 0; index < vectors.size(); ++index)
    results.push_back(
        shuffle(builder, all, nullptr, lengthOf(vectors), [&](unsigned lane) { return source(index, lane); }));
  return results;
}

/// Whether the vectors are four of 256 bits, of which each half is a record. To bring the right halves together first
/// leaves the other shuffles within 128 bits, where AVX2 is fast.
bool holdQuads(const Values &vectors) {
  return vectors.size() == 4 && lengthOf(vectors) == 8 && vectors[0]->getType()->getScalarSizeInBits() == 32;
}

/// Half `half` of each of two vectors.
Value *joinHalves(IRBuilderBase &builder, Value *first, Value *second, unsigned half) {
  return shuffle(builder, first, second, 8, [&](unsigned lane) { return lane / 4 * 8 + half * 4 + lane % 4; });
}

} // namespace

Value *shuffle(IRBuilderBase &builder, Value *first, Value *second, unsigned length,
               function_ref<unsigned(unsigned)> source) {
  const SmallVector<int> sources(map_range(seq(length), source));
  return builder.CreateShuffleVector(first, second ? second : PoisonValue::get(first->getType()), sources);
}

Values deinterleave(IRBuilderBase &builder, const Values &vectors) {
  const unsigned count = vectors.size();
  if (count == 1) return vectors;
  if (count % 2 != 0)
    return rearrange(builder, vectors, [&](unsigned member, unsigned lane) { return lane * count + member; });

  if (holdQuads(vectors))
    return transposeBlocks(builder, Values(map_range(seq(4U), [&](unsigned index) {
                             return joinHalves(builder, vectors[index / 2], vectors[index / 2 + 2], index % 2);
                           })));

  Values members(count);
  for (const unsigned parity : {0, 1}) {
    Values half;
    for (unsigned index = 0; index < count; index += 2)
      half.push_back(shuffle(builder, vectors[index], vectors[index + 1], lengthOf(vectors),
                             [&](unsigned lane) { return 2 * lane + parity; }));
    for (const auto [index, member] : enumerate(deinterleave(builder, half))) members[2 * index + parity] = member;
  }
  return members;
}

Values interleave(IRBuilderBase &builder, const Values &vectors) {
  const unsigned count = vectors.size();
  const unsigned lanes = lengthOf(vectors);
  if (count == 1) return vectors;
  if (count % 2 != 0)
    return rearrange(builder, vectors, [&](unsigned index, unsigned lane) {
      const unsigned element = index * lanes + lane;
      return element % count * lanes + element / count;
    });

  if (holdQuads(vectors)) {
    const Values records = transposeBlocks(builder, vectors);
    return Values(map_range(seq(4U), [&](unsigned index) {
      return joinHalves(builder, records[index % 2 * 2], records[index % 2 * 2 + 1], index / 2);
    }));
  }

  std::array<Values, 2> halves;
  for (const auto [index, member] : enumerate(vectors)) halves[index % 2].push_back(member);
  for (Values &half : halves) half = interleave(builder, half);
  Values results;
  for (unsigned index = 0; index < count; ++index)
    results.push_back(shuffle(builder, halves[0][index / 2], halves[1][index / 2], lanes,
                              [&](unsigned lane) { return lane % 2 * lanes + (index % 2 * lanes + lane) / 2; }));
  return results;
}

Values transposeBlocks(IRBuilderBase &builder, Values vectors) {
  // Each round swaps one bit of the row's index with the same bit of the lane's.
  const unsigned lanes = lengthOf(vectors);
  for (unsigned bit = vectors.size() / 2; bit > 0; bit /= 2)
    for (unsigned row = 0; row < vectors.size(); ++row) {
      if (row & bit) continue;
      Value *upper = vectors[row];
      Value *lower = vectors[row | bit];
      vectors[row] = shuffle(builder, upper, lower, lanes,
                             [&](unsigned lane) { return lane & bit ? lanes + (lane ^ bit) : lane; });
      vectors[row | bit] =
          shuffle(builder, upper, lower, lanes, [&](unsigned lane) { return lane & bit ? lanes + lane : lane ^ bit; });
    }
  return vectors;
}

} // namespace weft::jit
