#pragma once

#include "jit/vectorizer/TileCode.h"

namespace weft::jit {

/// Estimates what a tile loses where more vectors are live than there are registers.
class Spills {
public:
  explicit Spills(const TileCode &code);

  /// For a block whose instructions take `work` cycles. A deep one is part of a long chain of arithmetic.
  double cyclesIn(const llvm::BasicBlock &block, double work, bool isDeep) const;

private:
  /// In registers.
  struct Pressure {
    double peak = 0;
    double busy = 0; ///< On average, those that are used for the last time soon after they are made.
  };

  const TileCode &code;
  std::vector<Pressure> pressures; ///< By position in the order.
};

} // namespace weft::jit
