#include "jit/vectorizer/Shortcuts.h"

#include "jit/backend/Permute.h"
#include "jit/regions/Scratch.h"
#include "jit/vectorizer/AccessPlan.h"
#include "jit/vectorizer/IndexPattern.h"
#include "jit/vectorizer/Mask.h"
#include "jit/vectorizer/Shuffles.h"

using namespace llvm;

namespace weft::jit {
namespace {

/// What goes into an index, as far as it differs between lanes.
struct Ingredients {
  bool data = false;  ///< Or a hash: nothing can be said of it.
  bool wraps = false; ///< It starts again, or jumps, now and then.
};

Ingredients findIngredients(const Indexing &indexing, const Shapes &shapes) {
  constexpr size_t maxVisited = 64;
  SmallVector<Value *> work(map_range(indexing.terms(), [](const Indexing::Term &term) { return term.value; }));
  Ingredients found;
  bool divides = false, multiplies = false;
  SmallPtrSet<const Value *, 16> seen;
  while (!work.empty() && !found.data) {
    const auto *instruction = dyn_cast<Instruction>(work.pop_back_val());
    if (!instruction || !shapes[instruction].varies[X] || !seen.insert(instruction).second) continue;
    const auto is = [&](std::initializer_list<unsigned> opcodes) {
      return is_contained(opcodes, instruction->getOpcode());
    };
    found.data = is({Instruction::Load, Instruction::Xor, Instruction::PtrToInt}) || seen.size() > maxVisited;
    if (shapes[instruction].isLinear()) continue;
    found.wraps |= is({Instruction::URem, Instruction::SRem, Instruction::And, Instruction::AtomicRMW}) ||
                   (is({Instruction::Select}) && instruction->getType()->isIntegerTy());
    divides |= is({Instruction::UDiv, Instruction::SDiv, Instruction::LShr, Instruction::AShr});
    multiplies |= is({Instruction::Mul, Instruction::Shl});
    if (!instruction->isAtomic()) append_range(work, const_cast<Instruction *>(instruction)->operand_values());
  }
  found.wraps |= divides && multiplies;
  return found;
}

/// The bytes that hold every element that a load can reach, in whole look-ups. 0 if those would be too many.
uint64_t tableBytes(const Instruction &access, const Indexing &indexing, const Shapes &shapes, unsigned lanes,
                    abi::CpuLevel cpu) {
  const uint64_t step = 4 * lookUpLength(FixedVectorType::get(Type::getInt32Ty(access.getContext()), lanes), cpu);
  if (!isa<LoadInst>(access) || accessSize(access) > 4 || step == 0) return 0;
  const uint64_t bytes = std::max(step, PowerOf2Ceil(indexing.bound(shapes) * accessSize(access)));
  return bytes <= 8 * step ? bytes : 0;
}

/// Whether the lanes are whole elements apart, and those of a load lie within a few vectors. One element, or one run,
/// is left to the shortcuts that also work where it breaks.
bool isWorthwhile(const IndexPattern &pattern, int64_t unit, const Instruction &access) {
  const int64_t unitsInElement = static_cast<int64_t>(accessSize(access)) / unit;
  if (pattern.empty() || any_of(pattern, [&](int64_t distance) { return distance % unitsInElement != 0; }))
    return false;
  const auto [least, most] = std::ranges::minmax(pattern);
  const uint64_t reach = (most - least) / unitsInElement;
  const bool isRun =
      equal(pattern, map_range(seq<int64_t>(pattern.size()), [&](int64_t lane) { return lane * unitsInElement; }));
  return reach > 0 && !isRun && reach < pattern.size() * (isa<LoadInst>(access) ? 4 : 1024);
}

class ShortcutEmitter {
public:
  ShortcutEmitter(const Instruction &access, TileValues &values, Part part, Value *stored, Value *active,
                  Transfer transfer)
      : values(values), builder(values.builder), part(part), lanes(values.tile.lanes), stored(stored), active(active),
        transfer(transfer), isLoad(isa<LoadInst>(access)), size(accessSize(access)),
        type(FixedVectorType::get(getLoadStoreType(&access), lanes)), indexing(*Indexing::of(access, values.shapes)),
        indices(indexing.indices(values, part)) {}

  /// All lanes have to be active, so that what lies between their elements can be read.
  Values emitPattern(function_ref<Values()> otherwise) {
    IndexPattern places = guessPattern(indexing, values.shapes, lanes);
    const auto [least, most] = std::ranges::minmax(places);
    Type *indexType = indices->getType()->getScalarType();
    SmallVector<Constant *> distances;
    for (int64_t &place : places) {
      distances.push_back(ConstantInt::getSigned(indexType, place - least));
      place = (place - least) * indexing.unit() / size;
    }
    Value *lowest = builder.CreateSub(laneOf(indices, 0), distances[0]);
    Value *asHoped = builder.CreateICmpEQ(builder.CreateSub(indices, ConstantVector::get(distances)),
                                          builder.CreateVectorSplat(lanes, lowest));
    Value *fits = builder.CreateAnd(allLanes(builder, active ? builder.CreateAnd(asHoped, active) : asHoped),
                                    indexing.isUnbroken(builder, lowest, most - least));
    const auto move = [&] {
      Value *start = indexing.addressOf(values, part, lowest);
      return isLoad ? loadPlaces(start, places) : storePlaces(start, places);
    };
    return emitChoice(builder, "pattern", fits, move, otherwise);
  }

  /// Each active lane has to be on the line through the first lane, or on that through the last.
  Values emitPieces(bool rise, Value *spare, function_ref<Values()> otherwise) {
    Value *origins = rise ? builder.CreateSub(indices, builder.CreateStepVector(indices->getType())) : indices;
    const std::array starts = {laneOf(origins, 0), laneOf(origins, lanes - 1)};
    std::array<Value *, 2> on{};
    Values tests;
    for (const unsigned piece : {0, 1}) {
      on[piece] = builder.CreateICmpEQ(origins, builder.CreateVectorSplat(lanes, starts[piece]));
      if (rise) tests.push_back(indexing.isUnbroken(builder, starts[piece], lanes));
    }
    Value *fits = builder.CreateOr(on);
    tests.push_back(allLanes(builder, active ? builder.CreateOr(fits, builder.CreateNot(active)) : fits));

    const auto movePiece = [&](unsigned piece, Value *wanted) -> Value * {
      if (active) wanted = builder.CreateAnd(wanted, active);
      Value *pointer = indexing.addressOf(values, part, starts[piece]);
      if (active) pointer = divert(builder, anyLane(builder, wanted), pointer, spare);
      if (!rise)
        return builder.CreateVectorSplat(lanes, transfer(type->getElementType(), pointer, nullptr, nullptr)[0]);
      const Values loaded = transfer(type, pointer, stored, wanted);
      return isLoad ? loaded[0] : nullptr;
    };
    const auto moveBoth = [&] {
      Value *first = movePiece(0, on[0]);
      Value *second = movePiece(1, rise ? builder.CreateNot(on[0]) : on[1]);
      return isLoad ? Values{builder.CreateSelect(on[0], first, second)} : Values();
    };
    return emitChoice(builder, "pieces", builder.CreateAnd(tests), moveBoth, otherwise);
  }

  /// What lies between two elements that are read can be read too, so the first and the last lane have to be active.
  Values emitWindow(abi::CpuLevel cpu, function_ref<Values()> otherwise) {
    const unsigned length = lookUpLength(type, cpu);
    Value *first = laneOf(indices, 0);
    Value *distances = builder.CreateSub(indices, builder.CreateVectorSplat(lanes, first));
    Value *furthest = laneOf(distances, lanes - 1);
    Value *within = builder.CreateICmpULE(distances, builder.CreateVectorSplat(lanes, furthest));
    Value *fits = builder.CreateAnd({allLanes(builder, active ? builder.CreateAnd(within, active) : within),
                                     builder.CreateICmpULT(furthest, ConstantInt::get(furthest->getType(), length)),
                                     indexing.isUnbroken(builder, first, length)});
    const auto lookUpAll = [&] {
      Type *positionsType = type->getWithNewType(builder.getIntNTy(type->getScalarSizeInBits()));
      Value *limit = builder.CreateVectorSplat(lanes, builder.CreateTrunc(furthest, positionsType->getScalarType()));
      Values table;
      for (unsigned start = 0; start < length; start += lanes) {
        Value *positions =
            builder.CreateAdd(builder.CreateStepVector(positionsType), ConstantInt::get(positionsType, start));
        Value *pointer = indexing.addressOf(values, part, first);
        table.push_back(transfer(type, builder.CreateConstGEP1_64(type->getElementType(), pointer, start), nullptr,
                                 builder.CreateICmpSLE(positions, limit))[0]);
      }
      return Values{lookUp(builder, table, builder.CreateTrunc(distances, positionsType))};
    };
    return emitChoice(builder, "window", fits, lookUpAll, otherwise);
  }

  /// The table is taken as 32-bit words, and may be shorter than what is read of it.
  Values emitTable(uint64_t bytes, abi::CpuLevel cpu, function_ref<Values()> otherwise) {
    Value *start = indexing.addressOf(values, part, Constant::getNullValue(indices->getType()->getScalarType()));
    Value *readable = liesInOnePage(builder, start, bytes);
    const auto lookUpAll = [&] {
      auto *words = FixedVectorType::get(builder.getInt32Ty(), lanes);
      const unsigned bits = type->getScalarSizeInBits(), length = lookUpLength(words, cpu);
      Value *places = builder.CreateShl(builder.CreateTrunc(indices, words), Log2_32(bits));
      Value *positions = builder.CreateLShr(places, 5);
      Values found;
      for (uint64_t first = 0; 4 * first < bytes; first += length) {
        Values piece;
        for (uint64_t word = first; word < first + length; word += lanes)
          piece.push_back(transfer(words, values.offset(start, 4 * word), nullptr, nullptr)[0]);
        found.push_back(lookUp(builder, piece, positions));
      }
      for (uint64_t bit = length; found.size() > 1; bit *= 2) {
        Value *isUpper = builder.CreateIsNotNull(builder.CreateAnd(positions, bit));
        for (size_t index = 0; 2 * index < found.size(); ++index)
          found[index] = builder.CreateSelect(isUpper, found[2 * index + 1], found[2 * index]);
        found.truncate(found.size() / 2);
      }
      Value *shifted = builder.CreateLShr(found[0], builder.CreateAnd(places, 31));
      return Values{builder.CreateBitCast(builder.CreateTrunc(shifted, words->getWithNewBitWidth(bits)), type)};
    };
    return emitChoice(builder, "table",
                      active ? builder.CreateLogicalAnd(anyLane(builder, active), readable) : readable, lookUpAll,
                      otherwise);
  }

private:
  Value *laneOf(Value *vector, uint64_t lane) { return builder.CreateExtractElement(vector, lane); }
  Type *runOf(unsigned length) const { return FixedVectorType::get(type->getElementType(), length); }

  /// Two loads cover all places, and overlap unless one would do.
  Values loadPlaces(Value *start, const IndexPattern &places) {
    const int64_t span = std::ranges::max(places) + 1, length = bit_floor<uint64_t>(span);
    const auto loadFrom = [&](int64_t place) {
      return transfer(runOf(length), values.offset(start, place * size), nullptr, nullptr)[0];
    };
    Value *low = loadFrom(0);
    Value *high = span > length ? loadFrom(span - length) : nullptr;
    return {shuffle(builder, low, high, lanes,
                    [&](unsigned lane) { return places[lane] + (places[lane] < length ? 0 : 2 * length - span); })};
  }

  Values storePlaces(Value *start, const IndexPattern &places) {
    for (unsigned first = 0, length = 0; first < lanes; first += length) {
      length = 1;
      while (first + length < lanes && places[first + length] == places[first] + length) ++length;
      Value *run = shuffle(builder, stored, nullptr, length, [&](unsigned lane) { return first + lane; });
      transfer(runOf(length), values.offset(start, places[first] * size), run, nullptr);
    }
    return {};
  }

  TileValues &values;
  IRBuilderBase &builder;
  Part part;
  unsigned lanes;
  Value *stored;
  Value *active;
  Transfer transfer;
  bool isLoad;
  int64_t size;
  FixedVectorType *type;
  Indexing indexing;
  Value *indices;
};

} // namespace

Shortcut chooseShortcut(const Instruction &access, const Shapes &shapes, const Tile &tile, abi::CpuLevel cpu) {
  const Value *address = getLoadStorePointerOperand(&access);
  const std::optional<int64_t> stride = elementStride(shapes, access);
  const std::optional<Indexing> indexing = Indexing::of(access, shapes);
  if (!indexing || (shapes[address].hasScalarForm() && stride != 0 && stride != 1)) return Shortcut::None;
  if (!stride && isWorthwhile(guessPattern(*indexing, shapes, tile.lanes), indexing->unit(), access))
    return Shortcut::Pattern;
  if (std::cmp_not_equal(indexing->unit(), accessSize(access))) return Shortcut::None;
  const Ingredients ingredients = findIngredients(*indexing, shapes);
  // An index such as `id % 3` starts again too often for runs.
  const bool wrapsOften = ingredients.wraps && !stride && indexing->bound(shapes) <= tile.lanes;
  if ((ingredients.data || wrapsOften) && tableBytes(access, *indexing, shapes, tile.lanes, cpu))
    return Shortcut::Table;
  if (ingredients.data) return Shortcut::None;

  const bool isLoad = isa<LoadInst>(access);
  if (stride == 0) return isLoad ? Shortcut::Steps : Shortcut::None;
  if (!hasMaskedMoves(cpu, accessSize(access))) return Shortcut::None;
  if (ingredients.wraps) return hasCheapMasks(cpu, access) || isInScratch(address) ? Shortcut::Runs : Shortcut::None;
  return isLoad && lookUpLength(FixedVectorType::get(access.getType(), tile.lanes), cpu) ? Shortcut::Window
                                                                                         : Shortcut::None;
}

Value *liesInOnePage(IRBuilderBase &builder, Value *address, uint64_t bytes) {
  constexpr uint64_t pageSize = 4096;
  Value *offset = builder.CreateAnd(builder.CreatePtrToInt(address, builder.getInt64Ty()), pageSize - 1);
  return builder.CreateICmpULE(offset, builder.getInt64(pageSize - bytes));
}

Values emitShortcut(Shortcut shortcut, const Instruction &access, TileValues &values, Part part, Value *stored,
                    Value *active, abi::CpuLevel cpu, Value *spare, Transfer transfer,
                    function_ref<Values()> otherwise) {
  if (shortcut == Shortcut::None) return otherwise();
  ShortcutEmitter emitter(access, values, part, stored, active, transfer);
  if (shortcut == Shortcut::Pattern) return emitter.emitPattern(otherwise);
  if (shortcut == Shortcut::Table)
    return emitter.emitTable(
        tableBytes(access, *Indexing::of(access, values.shapes), values.shapes, values.tile.lanes, cpu), cpu,
        otherwise);
  return shortcut == Shortcut::Window ? emitter.emitWindow(cpu, otherwise)
                                      : emitter.emitPieces(shortcut == Shortcut::Runs, spare, otherwise);
}

} // namespace weft::jit
