#include "jit/vectorizer/Accesses.h"

#include "jit/backend/Permute.h"
#include "jit/kernel/Streaming.h"
#include "jit/regions/Scratch.h"
#include "jit/vectorizer/Shuffles.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Analysis/VectorUtils.h>
#include <llvm/Support/SaveAndRestore.h>

using namespace llvm;

namespace weft::jit {
namespace {

using Kind = Access::Kind;

/// Loads and stores mirror each other. Each `move...` below takes the vectors to store, one for each member, and
/// returns those that it loaded.
class AccessEmitter {
public:
  AccessEmitter(const Access &access, bool keepsOrder, TileValues &values, const Mask &mask, abi::CpuLevel cpu,
                Value *spare)
      : access(access), members(access.set.members), anchor(access.set.anchor()), values(values),
        builder(values.builder), mask(mask), cpu(cpu), spare(spare), address(getLoadStorePointerOperand(anchor.access)),
        element(getLoadStoreType(anchor.access)), size(accessSize(*anchor.access)), lanes(values.tile.lanes),
        isLoad(isa<LoadInst>(anchor.access)), keepsOrder(keepsOrder), shape(values.shapes[address]) {
    for (const auto &member : members)
      for (const Axis axis : axes) shape.varies[axis] |= values.shapes[member.access].varies[axis];
  }

  void emit() {
    if (access.kind == Kind::Scalar) return emitScalar();
    if (access.kind == Kind::Columns && mask.isFull()) return emitColumns();
    // One test serves a whole row, or all rows if they share it.
    const SmallVector<Part> parts = partsOf(values.tile, shape);
    for (ArrayRef<Part> rest = parts; !rest.empty();) {
      const ArrayRef<Part> batch =
          rest.take_front(shape.conditional && shape.varies[Y] ? values.tile.columns : rest.size());
      rest = rest.drop_front(batch.size());
      const auto moveAll = [&](bool keepsStride) {
        Values loaded;
        for (const Part part : batch) append_range(loaded, move(part, keepsStride));
        return loaded;
      };
      const Values loaded = emitChoice(
          builder, "contiguous", liesAsPlanned(batch),
          [&] { return streamIfAligned(batch, [&] { return moveAll(true); }); }, [&] { return moveAll(false); });
      for (const auto [index, vector] : enumerate(loaded)) {
        Instruction *load = members[index % members.size()].access;
        values.define(load, batch[index / members.size()],
                      builder.CreateBitOrPointerCast(vector, vectorOf(load->getType())));
      }
    }
  }

private:
  FixedVectorType *vectorOf(Type *type, unsigned length = 0) const {
    return FixedVectorType::get(type, length ? length : lanes);
  }

  Instruction *annotate(Instruction *made) const {
    made->copyMetadata(*anchor.access, {LLVMContext::MD_alias_scope, LLVMContext::MD_noalias});
    return made;
  }

  bool masksAreCheap() const { return hasCheapMasks(cpu, *anchor.access); }
  /// In scratch memory, a vector with an active lane can be read whole, and written back with that lane changed.
  /// A masked load would have to wait for earlier stores to reach the cache.
  bool blends() const { return isInScratch(address) && (cpu != abi::CpuLevel::Avx512 || (isLoad && staysClose())); }
  /// Whether all lanes are within a margin's length of each other, and so of the active one that a tile always has.
  bool staysClose() const {
    return shape.isLinear() && shape.stride[Y] &&
           std::abs(*shape.stride[X]) * (values.tile.width() + 1) + std::abs(*shape.stride[Y]) * values.tile.rows <=
               int64_t(Scratch::margin);
  }

  /// Loads a `type`, or stores `stored`. Returns what it loaded.
  Values transfer(Type *type, Value *pointer, Value *stored, Value *active = nullptr) {
    const Align alignment(1);
    if (const auto *known = dyn_cast_or_null<Constant>(active); known && known->isAllOnesValue()) active = nullptr;
    if (active && blends()) {
      if (!staysClose()) pointer = divert(builder, anyLane(builder, active), pointer, spare);
      // Without alias scopes, since the vector may stick out into another variable.
      Value *old = builder.CreateAlignedLoad(type, pointer, alignment);
      if (isLoad) return {old};
      builder.CreateAlignedStore(builder.CreateSelect(active, stored, old), pointer, alignment);
      return {};
    }
    if (isLoad)
      return {annotate(active ? static_cast<Instruction *>(builder.CreateMaskedLoad(type, pointer, alignment, active))
                              : builder.CreateAlignedLoad(type, pointer, alignment))};
    if (streamAlignment && !active) {
      annotate(builder.CreateAlignedStore(stored, pointer, streamAlignment))
          ->setMetadata(LLVMContext::MD_nontemporal,
                        MDNode::get(builder.getContext(), ConstantAsMetadata::get(builder.getInt32(1))));
      return {};
    }
    annotate(active ? static_cast<Instruction *>(builder.CreateMaskedStore(stored, pointer, alignment, active))
                    : builder.CreateAlignedStore(stored, pointer, alignment));
    return {};
  }

  Value *liesAsPlanned(ArrayRef<Part> batch) {
    if (access.kind == Kind::Dense || access.kind == Kind::Reversed) return values.keepsStride(address, batch[0].row);
    if (access.kind != Kind::Exchanged) return builder.getTrue();
    Value *id = findExchange(values.shapes, *anchor.access)->id;
    const Values firsts(map_range(batch, [&](Part part) { return values.scalar(id, part.row); }));
    return builder.CreateIsNull(builder.CreateAnd(builder.CreateFreeze(builder.CreateOr(firsts)), lanes - 1));
  }

  /// Streaming pays only for whole cache lines, and needs aligned vectors. Where tiles follow each other along one row,
  /// shorter vectors fill the lines too, and so memory from `malloc` will do.
  Values streamIfAligned(ArrayRef<Part> batch, function_ref<Values()> moveAll) {
    const uint64_t line = std::max<uint64_t>(64, lanes * size);
    if (!isStreamingStore(*anchor.access) || access.kind != Kind::Dense || !mask.isFull() || !isPowerOf2_64(size) ||
        std::cmp_not_equal(members.size() * size, *shape.stride[X]) ||
        values.tile.width() * *shape.stride[X] % line != 0)
      return moveAll();
    Values starts;
    for (const Part part : batch)
      if (part.column == 0) starts.push_back(builder.CreatePtrToInt(stridedAddress(part, 0, 0), builder.getInt64Ty()));
    const auto streamOr = [&](uint64_t alignment, function_ref<Values()> otherwise) {
      const auto stream = [&] {
        const SaveAndRestore streaming(streamAlignment, MaybeAlign(std::min<uint64_t>(alignment, lanes * size)));
        return moveAll();
      };
      return emitChoice(builder, "streaming",
                        builder.CreateIsNull(builder.CreateAnd(builder.CreateOr(starts), alignment - 1)), stream,
                        otherwise);
    };
    return streamOr(line, [&] { return values.tile.rows == 1 ? streamOr(16, moveAll) : moveAll(); });
  }

  Values move(Part part, bool keepsStride) {
    Values stored;
    for (const auto &member : members)
      stored.push_back(isLoad ? nullptr
                              : builder.CreateBitOrPointerCast(values.vector(member.access->getOperand(0), part),
                                                               vectorOf(element)));
    Value *active = mask.covering(builder, part, shape);
    if (!keepsStride || access.kind >= Kind::Blocks) return moveWithoutStride(part, stored, active, keepsStride);

    const auto moveStrided = [&](Value *lanesOn) {
      if (access.kind == Kind::Exchanged) return moveExchanged(part, stored[0], lanesOn);
      return access.kind == Kind::Dense ? moveDense(part, stored, lanesOn) : moveReversed(part, stored[0], lanesOn);
    };
    if (!active || masksAreCheap() || blends()) return moveStrided(active);
    return emitChoice(
        builder, "full", isLoad ? canLoadAll(part, active) : allLanes(builder, active),
        [&] { return moveStrided(nullptr); },
        [&] {
          return emitChoice(
              builder, "partial", anyLane(builder, active),
              [&] {
                return hasMaskedMoves(cpu, size) ? moveStrided(active) : moveWithoutStride(part, stored, active, false);
              },
              [&] { return Values(isLoad ? members.size() : 0, PoisonValue::get(vectorOf(element))); });
        });
  }

  Values moveWithoutStride(Part part, const Values &stored, Value *active, bool isUsual) {
    const size_t length = access.set.runLength(0);
    if (length > 1 && length == members.size() && (length <= lanes || keepsOrder) && isPowerOf2_64(length))
      return unmaskIfFull(active, isUsual, [&](Value *lanesOn) {
        return moveBlocks(stored,
                          [&](unsigned lane, unsigned elements) { return laneAddress(part, lane, elements, lanesOn); });
      });
    if (!keepsOrder) return moveMembers(part, stored, active, isUsual);
    if (!isLoad) return moveMembers(part, deinterleave(builder, stored), active, isUsual);
    return interleave(builder, moveMembers(part, stored, active, isUsual));
  }

  Values moveMembers(Part part, const Values &stored, Value *active, bool isUsual) {
    if (access.shortcut == Shortcut::None && !masksAreCheap())
      return unmaskIfFull(active, isUsual, [&](Value *lanesOn) { return moveScattered(part, stored, lanesOn); });
    return emitShortcut(
        access.shortcut, *anchor.access, values, part, stored[0], active, cpu, spare,
        [&](auto... operands) { return transfer(operands...); }, [&] { return moveScattered(part, stored, active); });
  }

  /// For accesses that are made lane by lane, where a mask costs more than they do. Only the usual form of an access in
  /// the main code is worth the second copy.
  Values unmaskIfFull(Value *active, bool isUsual, function_ref<Values(Value *lanesOn)> moveLanes) {
    return emitChoice(
        builder, "full", active && isUsual && values.tile.speculative ? allLanes(builder, active) : builder.getFalse(),
        [&] { return moveLanes(nullptr); }, [&] { return moveLanes(active); });
  }

  /// A load may take inactive lanes along if they lie in the same page as an active one.
  Value *canLoadAll(Part part, Value *active) {
    if (access.kind != Kind::Dense || isa<Constant>(getUnderlyingObject(address, 0))) return allLanes(builder, active);
    return builder.CreateLogicalAnd(anyLane(builder, active),
                                    liesInOnePage(builder, stridedAddress(part, 0, 0), lanes * *shape.stride[X]));
  }

  Value *stridedAddress(Part part, int64_t lane, int64_t elements) {
    return values.offset(values.scalar(address, part.row),
                         *shape.stride[X] * (part.column * lanes + lane) + (elements - anchor.index) * size);
  }

  Values moveDense(Part part, const Values &stored, Value *active) {
    const unsigned stride = *shape.stride[X] / size;
    const auto isMember = [&](int64_t index) {
      return any_of(members, [&](const auto &member) { return member.index == index; });
    };
    Values vectors(stride, PoisonValue::get(vectorOf(element)));
    if (!isLoad) {
      for (const auto [member, value] : zip(members, stored)) vectors[member.index] = value;
      if (!keepsOrder) vectors = interleave(builder, vectors);
    }

    Values loaded;
    for (unsigned index = 0; index < stride; ++index) {
      SmallVector<Constant *> wanted;
      for (unsigned position = index * lanes; wanted.size() < lanes; ++position) {
        // A load may take the gaps along, as long as they lie between elements that it needs.
        const bool isInside =
            isLoad && (position % stride <= members.back().index || (!active && position / stride + 1 < lanes));
        wanted.push_back(builder.getInt1(isInside || isMember(position % stride)));
      }
      Value *elementsOn = ConstantVector::get(wanted);
      if (active) {
        Value *spread =
            shuffle(builder, active, nullptr, lanes, [&](unsigned lane) { return (index * lanes + lane) / stride; });
        elementsOn = stride == 1 ? active : builder.CreateAnd(spread, elementsOn);
      }
      append_range(loaded,
                   transfer(vectorOf(element), stridedAddress(part, 0, index * lanes), vectors[index], elementsOn));
    }
    if (!isLoad) return {};
    if (!keepsOrder) loaded = deinterleave(builder, loaded);
    return Values(map_range(members, [&](const auto &member) { return loaded[member.index]; }));
  }

  Values moveReversed(Part part, Value *stored, Value *active) {
    const auto reversed = [&](Value *vector) { return vector ? builder.CreateVectorReverse(vector) : nullptr; };
    return Values(map_range(
        transfer(vectorOf(element), stridedAddress(part, lanes - 1, 0), reversed(stored), reversed(active)), reversed));
  }

  Values moveExchanged(Part part, Value *stored, Value *active) {
    const Exchange exchange = *findExchange(values.shapes, *anchor.access);
    Value *distance = values.scalar(exchange.distance, part.row);
    Value *within = builder.CreateAnd(distance, lanes - 1);
    Value *index =
        builder.CreateXor(values.lane(exchange.id, part, builder.getInt32(0)), builder.CreateXor(distance, within));
    if (exchange.extension)
      index = builder.CreateCast(exchange.extension->getOpcode(), index, exchange.extension->getType());
    Value *start = builder.CreateGEP(element, values.scalar(exchange.address->getPointerOperand(), part.row), index);

    // The order is its own inverse.
    Value *order =
        builder.CreateXor(builder.CreateStepVector(vectorOf(builder.getInt32Ty())),
                          builder.CreateVectorSplat(lanes, builder.CreateZExtOrTrunc(within, builder.getInt32Ty())));
    const auto reordered = [&](Value *vector) { return vector ? permute(builder, vector, order, cpu) : nullptr; };
    Value *elementsOn = active ? builder.CreateIsNeg(reordered(builder.CreateSExt(active, order->getType()))) : nullptr;
    return Values(map_range(transfer(vectorOf(element), start, reordered(stored), elementsOn), reordered));
  }

  Value *laneAddress(Part part, unsigned lane, int64_t elements, Value *active) {
    Value *own = values.offset(values.lane(address, part, builder.getInt32(lane)), (elements - anchor.index) * size);
    return active ? divert(builder, builder.CreateExtractElement(active, lane), own, spare) : own;
  }

  /// Before the transposition, vector `i` holds the runs of the lanes i, i + length, i + 2 * length and so on.
  /// Records need none. Their runs follow each other, and may be longer than a vector.
  Values moveBlocks(Values vectors, function_ref<Value *(unsigned lane, unsigned elements)> addressOf) {
    const unsigned length = vectors.size(), step = std::min(length, lanes);
    if (!isLoad && !keepsOrder) vectors = transposeBlocks(builder, vectors);
    for (const auto [index, vector] : enumerate(vectors)) {
      Values runs;
      for (unsigned start = 0; start < lanes; start += step) {
        Value *run =
            isLoad ? nullptr : shuffle(builder, vector, nullptr, step, [&](unsigned lane) { return start + lane; });
        const unsigned position = index * lanes + start;
        Value *pointer = keepsOrder ? addressOf(position / length, position % length) : addressOf(start + index, 0);
        append_range(runs, transfer(vectorOf(element, step), pointer, run));
      }
      if (isLoad) vector = runs.size() == 1 ? runs[0] : concatenateVectors(builder, runs);
    }
    if (!isLoad) return {};
    return keepsOrder ? vectors : transposeBlocks(builder, vectors);
  }

  void emitColumns() {
    for (unsigned column = 0; column < values.tile.columns; ++column) {
      Values stored;
      for (unsigned row = 0; row < values.tile.rows; ++row)
        stored.push_back(isLoad ? nullptr : values.vector(anchor.access->getOperand(0), {row, column}));
      const Values loaded = moveBlocks(
          stored, [&](unsigned lane, unsigned elements) { return stridedAddress({0, column}, lane, elements); });
      for (const auto [row, vector] : enumerate(loaded))
        values.define(anchor.access, {static_cast<unsigned>(row), column}, vector);
    }
  }

  /// At fixed distances from one address, scalar accesses beat a gather or a scatter.
  Values moveOneByOne(Part part, const Values &stored) {
    Values loaded(isLoad ? members.size() : 0, PoisonValue::get(vectorOf(element)));
    for (unsigned lane = 0; lane < lanes; ++lane)
      for (const auto [index, member] : enumerate(members)) {
        Value *own = isLoad ? nullptr : builder.CreateExtractElement(stored[index], lane);
        for (Value *scalar : transfer(element, stridedAddress(part, lane, member.index), own))
          loaded[index] = builder.CreateInsertElement(loaded[index], scalar, lane);
      }
    return loaded;
  }

  Values moveScattered(Part part, const Values &stored, Value *active) {
    if (!active && shape.isLinear() && values.tile.speculative) return moveOneByOne(part, stored);
    // Where the CPU has no instruction for it, a mask would become a branch for each lane.
    Value *diverted = active && (size < 4 || !masksAreCheap()) ? std::exchange(active, nullptr) : nullptr;
    Values loaded;
    for (const auto [member, value] : zip(members, stored)) {
      // A later member's own address may not have been computed yet.
      Value *pointers = values.vector(address, part);
      if (member.index != anchor.index)
        pointers = builder.CreatePtrAdd(pointers, builder.getInt64((member.index - anchor.index) * size));
      if (diverted) pointers = builder.CreateSelect(diverted, pointers, builder.CreateVectorSplat(lanes, spare));
      if (isLoad)
        loaded.push_back(annotate(builder.CreateMaskedGather(vectorOf(element), pointers, Align(1), active)));
      else
        annotate(builder.CreateMaskedScatter(value, pointers, Align(1), active));
    }
    return loaded;
  }

  void emitScalar() {
    Value *stored = isLoad ? nullptr : anchor.access->getOperand(0);
    for (const Part part : partsOf(values.tile, shape)) {
      // The tile has some active lane, so only a part of it can be without one.
      Value *active = shape.isUniform() ? nullptr : mask.covering(builder, part, shape);
      Value *pointer = values.scalar(address, part.row);
      Value *lane = builder.getInt32(lanes - 1);
      if (active) {
        pointer = divert(builder, anyLane(builder, active), pointer, spare);
        Value *after = builder.CreateBinaryIntrinsic(Intrinsic::ctlz, laneBits(builder, active), builder.getFalse());
        lane = builder.CreateAnd(builder.CreateNot(builder.CreateZExtOrTrunc(after, builder.getInt32Ty())), lanes - 1);
      }
      const Values loaded = transfer(element, pointer, isLoad ? nullptr : values.lane(stored, part, lane));
      if (isLoad) values.define(anchor.access, part, loaded[0]);
    }
  }

  const Access &access;
  ArrayRef<Neighbours::Member> members;
  Neighbours::Member anchor;
  TileValues &values;
  IRBuilderBase &builder;
  const Mask &mask;
  abi::CpuLevel cpu;
  Value *spare;
  Value *address; ///< The anchor's.
  Type *element;
  int64_t size;
  unsigned lanes;
  bool isLoad;
  bool keepsOrder;
  MaybeAlign streamAlignment; ///< Set while stores go past the caches.
  Shape shape;                ///< The address's, but varying also where a stored value does.
};

} // namespace

void emitAccess(const Access &access, bool keepsOrder, TileValues &values, const Mask &mask, abi::CpuLevel cpu,
                Value *spare) {
  AccessEmitter(access, keepsOrder, values, mask, cpu, spare).emit();
}

} // namespace weft::jit
