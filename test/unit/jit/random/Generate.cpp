#include "test/unit/jit/random/RandomKernel.h"

#include <random>

namespace weft::test {
namespace {

using E = Expression::Kind;
using S = Statement::Kind;

// The variables, by what they are for.
constexpr unsigned varyingCount = 4;
constexpr unsigned firstUniform = 4;
constexpr unsigned firstCounter = 6;
constexpr unsigned maxLoopDepth = 3;
constexpr unsigned firstWalker = firstCounter + maxLoopDepth;
constexpr unsigned fuel = variableCount - 1; ///< Counts the backward `goto`s.

Expression constant(uint32_t value) { return {E::Constant, value}; }
Expression variable(unsigned index) { return {E::Variable, index}; }
Expression apply(E kind, Expression left, Expression right) { return {kind, 0, {std::move(left), std::move(right)}}; }

class Generator {
public:
  explicit Generator(uint64_t seed) : random(seed) {
    const unsigned style = below(8);
    hasSubGroups = style < 2;
    hasGotos = style >= 6;
    hasBarriers = chance(55);
    barriersAnywhere = !hasSubGroups && chance(35);
    isFilter = style == 2 || style == 3;
    hasBarriers &= !isFilter;
    rowDimension = isFilter ? oneOf({0, 0, 1}) : 0;
  }

  RandomKernel run() {
    chooseLaunch();
    startBlock();
    for (unsigned index = 0; index < firstCounter; ++index) assign(index, expression(1, index >= firstUniform));
    sequence({}, 3 + below(5));
    for (unsigned index = 0; index < firstCounter; ++index) add({S::Output, index, variable(index)});
    for (const unsigned from : gotos) aimGoto(from);
    return std::move(kernel);
  }

private:
  /// Where a statement stands.
  struct Place {
    unsigned depth = 0;
    unsigned loops = 0;
    bool divergent = false;
    bool loopMayDiverge = false;
    std::vector<unsigned> *breaks = nullptr;
    std::vector<unsigned> *continues = nullptr;
  };

  unsigned below(uint64_t bound) { return random() % bound; }
  bool chance(unsigned percent) { return below(100) < percent; }
  template <class T> T oneOf(std::initializer_list<T> choices) { return choices.begin()[below(choices.size())]; }

  void chooseLaunch() {
    abi::Launch &launch = kernel.launch;
    launch.dimensions = oneOf({1, 1, 2, 2, 3});
    launch.localSize = {oneOf<uint64_t>({1, 3, 4, 8, 16, 16, 21, 32, 32, 64, 100, 128}), 1, 1};
    if (launch.dimensions > 1)
      launch.localSize[1] = std::min(oneOf<uint64_t>({1, 2, 4, 5, 8}), 256 / launch.localSize[0]);
    if (launch.dimensions > 2) launch.localSize[2] = 2;
    const bool ragged = chance(30);
    for (unsigned dimension = 0; dimension < 3; ++dimension) {
      const bool used = dimension < launch.dimensions;
      launch.groupCount[dimension] = used ? 1 + below(3 - dimension) : 1;
      launch.globalSize[dimension] = launch.groupCount[dimension] * launch.localSize[dimension] -
                                     (ragged ? below(launch.localSize[dimension]) : 0);
      launch.globalOffset[dimension] = used && chance(20) ? below(40) : 0;
    }
    kernel.subGroupSize = oneOf({8, 16, 32});
    kernel.outputsByItem = chance(50);
    kernel.arguments = {below(100), number()};
  }

  /// Mostly small, and sometimes so that adding an id wraps.
  uint32_t number() {
    if (chance(75)) return chance(50) ? below(9) : oneOf({15, 16, 17, 31, 32, 63, 64, 127, 250, 255});
    return oneOf<uint32_t>({0x7FFFFFFF, 0xFFFFFFFF, 0x8000000F, static_cast<uint32_t>(random())}) - below(40);
  }

  Expression id() { return {isFilter || chance(67) ? E::GlobalId : E::LocalId, oneOf({0U, 0U, 0U, 1U, 1U, 2U})}; }

  /// Arithmetic on nearby bytes, with results on both sides of what 16 bits hold.
  Expression filter(unsigned depth) {
    if (depth == 0) {
      const Expression row = apply(E::Multiply, {E::GlobalId, 1 - rowDimension}, constant(33));
      return {E::InputByte, below(9), {apply(E::Add, row, {E::GlobalId, rowDimension})}};
    }
    return operation(filter(depth - 1), chance(70) ? filter(below(depth)) : constant(oneOf({3, 127, 129, 257, -128})));
  }

  Expression leaf(bool uniform) {
    if (!uniform && chance(75))
      return chance(50) ? id() : variable(chance(80) ? below(varyingCount) : firstWalker + below(2));
    switch (below(5)) {
    case 0: return {E::Argument, below(2)};
    case 1: return {isFilter ? E::Argument : E::GroupId, below(2)};
    case 2: return variable(firstUniform + below(firstWalker - firstUniform));
    default: return constant(number());
    }
  }

  /// Takes a number below 1024 apart into a row and a column, and makes an index of them that may be the same again.
  Expression rejoined(const Expression &whole) {
    const uint32_t width = oneOf({3, 7, 18, 28});
    const Expression row = apply(E::Add, apply(E::Divide, whole, constant(width)), constant(below(3)));
    return apply(E::Add, apply(E::Multiply, row, constant(width + (chance(25) ? 1 : 0))),
                 apply(E::Remainder, whole, constant(width)));
  }

  Expression mirrored(const Expression &line) {
    const uint32_t bound = number();
    return {E::Select,
            0,
            {apply(E::LessSigned, line, constant(bound)), line, apply(E::Subtract, constant(2 * bound), line)}};
  }

  /// An index below half the input's length, in one of the ways that the vectorizer has a rule for.
  Expression index(unsigned depth, bool uniform) {
    constexpr uint32_t half = inputLength / 2;
    Expression line = uniform || chance(30)
                          ? expression(depth, uniform)
                          : apply(E::Multiply, id(), constant(oneOf({1, 1, 1, -1, 2, 3, 4, 8, 16, 37})));
    if (chance(60))
      line = apply(E::Add, line,
                   chance(70) || uniform ? leaf(true) : apply(E::Multiply, {E::LocalId, 1}, constant(oneOf({1, 40}))));
    switch (below(10)) {
    case 9: return apply(E::Min, mirrored(line), constant(half - 1));
    case 8: return rejoined(apply(E::And, line, constant(half / 2 - 1)));
    case 6: return apply(E::Xor, id(), apply(E::And, leaf(true), constant(63)));
    case 7: return apply(E::And, line, apply(E::And, leaf(true), constant(half - 1)));
    case 0: return {E::Byte, 0, {line}};
    case 1: return apply(E::And, line, constant(half - 1));
    case 2:
      return apply(E::Remainder, line,
                   chance(50) ? constant(half - below(2000)) : apply(E::Add, {E::Argument, 0}, constant(1)));
    case 3: return apply(E::Min, line, constant(half - 1 - below(2000)));
    case 4: return {E::Select, 0, {apply(E::Less, line, constant(half)), line, constant(7)}};
    default: return apply(E::MinSigned, apply(E::MaxSigned, line, constant(0)), constant(half - 1));
    }
  }

  Expression expression(unsigned depth, bool uniform) {
    if (depth == 0) return leaf(uniform);
    if (isFilter && !uniform && chance(80)) return filter(depth + 1);
    const auto operand = [&] { return expression(below(depth), uniform); };
    switch (below(10)) {
    case 0:
    case 1: return {chance(80) ? E::Input : E::InputByte, below(4), {index(depth - 1, uniform)}};
    case 2: return uniform ? leaf(true) : Expression{E::Private, 0, {expression(0, chance(50))}};
    case 3: return {E::Select, 0, {condition(uniform), operand(), operand()}};
    default: break;
    }
    Expression left = operand();
    return operation(std::move(left), chance(40) ? leaf(true) : operand());
  }

  Expression operation(Expression left, Expression right) {
    const auto kind = static_cast<E>(static_cast<unsigned>(E::Add) +
                                     below(static_cast<unsigned>(E::Select) - static_cast<unsigned>(E::Add)));
    if (kind == E::Divide || kind == E::Remainder) right = apply(E::Max, right, constant(1));
    if (kind >= E::ShiftLeft && kind <= E::ShiftRightSigned) right = apply(E::And, right, constant(7));
    return apply(kind, std::move(left), std::move(right));
  }

  Expression condition(bool uniform) {
    if (chance(45)) return apply(E::And, expression(1, uniform), constant(oneOf({1, 2, 3, 16})));
    const E kind = oneOf({E::Less, E::LessSigned, E::Equal});
    if (!uniform && chance(15)) { // Lines that are parallel, for the most part.
      const Expression own = id();
      const auto near = [&] { return apply(oneOf({E::Add, E::Subtract, E::Min, E::MaxSigned}), own, leaf(true)); };
      Expression first = near();
      return apply(kind, chance(70) ? std::move(first) : apply(oneOf({E::Max, E::MinSigned}), first, own), near());
    }
    Expression left = uniform || chance(50) ? expression(1, uniform) : id();
    return chance(70) ? apply(kind, left, leaf(true)) : apply(kind, leaf(true), left);
  }

  unsigned current() const { return kernel.blocks.size() - 1; }
  unsigned startBlock() { return kernel.blocks.emplace_back(), current(); }
  void add(Statement statement) { kernel.blocks.back().statements.push_back(std::move(statement)); }
  void assign(unsigned target, Expression value) { add({S::Assign, target, std::move(value)}); }

  /// Ends the current block with successors that are all the next one, until they are aimed elsewhere.
  unsigned endBlock(Block::End end, Expression test = {}, unsigned successors = 1) {
    const unsigned ended = current();
    Block &block = kernel.blocks.back();
    block.end = end;
    block.condition = std::move(test);
    block.successors.assign(successors, ended + 1);
    startBlock();
    return ended;
  }

  void aim(const std::vector<unsigned> &sources, unsigned target) {
    for (const unsigned source : sources) kernel.blocks[source].successors[0] = target;
  }

  void sequence(const Place &place, unsigned length) {
    while (length-- > 0) statement(place);
  }

  void choice(Place place) {
    const bool uniform = chance(40);
    const unsigned arms = chance(15) ? 3 + below(2) : 2;
    const unsigned head = arms == 2
                              ? endBlock(Block::End::Branch, condition(uniform), 2)
                              : endBlock(Block::End::Switch, apply(E::And, expression(1, uniform), constant(3)), arms);
    ++place.depth;
    place.divergent |= !uniform;
    std::vector<unsigned> ends;
    for (unsigned arm = 0; arm < arms; ++arm) {
      kernel.blocks[head].successors[arm] = current();
      sequence(place, below(3) + (arm == 0 ? 1 : 0));
      ends.push_back(endBlock(Block::End::Jump));
    }
    aim(ends, current());
  }

  void loop(Place place) {
    const unsigned counter = firstCounter + place.loops;
    const unsigned walker = firstWalker + below(2);
    std::vector<unsigned> breaks, continues;
    const bool uniform = chance(50);
    place = {place.depth + 1, place.loops + 1, place.divergent || !uniform, !uniform, &breaks, &continues};
    const Expression trips =
        chance(30) ? constant(oneOf({1, 3, 4, 19})) : apply(E::And, expression(1, uniform), constant(3));
    const Expression isDone =
        apply(E::Less, apply(E::Min, trips, constant(place.loops > 1 ? 3 : 19)), variable(counter));
    const bool testsFirst = chance(50);

    assign(counter, constant(0));
    assign(walker, id());
    const unsigned header = endBlock(Block::End::Jump) + 1;
    if (testsFirst) breaks.push_back(endBlock(Block::End::Branch, isDone, 2));
    sequence(place, 1 + below(3));
    endBlock(Block::End::Jump);
    aim(continues, current());
    assign(counter, apply(E::Add, variable(counter), constant(1)));
    assign(walker, apply(E::Add, variable(walker), leaf(true)));
    if (!testsFirst) breaks.push_back(endBlock(Block::End::Branch, isDone, 2));
    aim({endBlock(Block::End::Jump)}, header);
    aim(breaks, current());
    // The counter is uniform again only once it is reset.
    assign(below(varyingCount), apply(E::Add, variable(below(varyingCount)), variable(counter)));
    assign(counter, constant(0));
  }

  void leaveLoop(const Place &place) {
    if (place.divergent && !place.loopMayDiverge) return;
    std::vector<unsigned> &jumps = chance(60) ? *place.breaks : *place.continues;
    jumps.push_back(endBlock(Block::End::Branch, condition(!place.loopMayDiverge), 2));
  }

  void leaveKernel() {
    const unsigned head = endBlock(Block::End::Branch, apply(E::And, condition(chance(30)), condition(false)), 2);
    add({S::Output, outputsPerItem - 1, expression(1, false)});
    endBlock(chance(30) ? Block::End::Unreachable : Block::End::Return, {}, 0);
    kernel.blocks[head].successors[1] = current();
  }

  /// Jumps anywhere, also into loops, but only so often.
  void jump() {
    assign(fuel, apply(E::Add, variable(fuel), constant(1)));
    const Expression taken = apply(E::Less, constant(0), condition(chance(30)));
    gotos.push_back(endBlock(Block::End::Branch, apply(E::And, taken, apply(E::Less, variable(fuel), constant(5))), 2));
  }
  void aimGoto(unsigned from) { aim({from}, 1 + below(current())); }

  /// Reads or writes neighbouring elements, as code on vectors and structs does.
  void neighbours() {
    const Expression start = index(1, false);
    const bool writes = chance(40);
    for (unsigned member = 0, count = oneOf({2, 3, 4, 8}); member < count; ++member) {
      const unsigned target = member % varyingCount;
      if (writes)
        add({S::Output, member, variable(target)});
      else
        assign(target, apply(E::Add, variable(target), {E::Input, member, {start}}));
    }
  }

  /// Between two barriers only the first few work-items have anything to do, as in a step of a tree reduction.
  void stage() {
    const auto announce = [&] { add({S::Announce, firstUniform + below(2), expression(1, true)}); };
    const Expression own{E::LocalId, oneOf({0U, 0U, 0U, 1U, 2U})};
    const Expression bound = chance(50) ? apply(E::And, leaf(true), constant(63)) : leaf(true);
    announce();
    const unsigned head = endBlock(Block::End::Branch, apply(oneOf({E::Less, E::LessSigned, E::Equal}), own, bound), 2);
    add({S::Count, 0, expression(1, false), expression(0, chance(50))});
    endBlock(Block::End::Jump);
    kernel.blocks[head].successors[1] = current();
    announce();
  }

  /// Makes room for a value in the private array, in a loop within a loop, as an insertion sort does.
  void insertions(const Place &place) {
    const unsigned outer = firstCounter + place.loops, inner = outer + 1;
    const Expression before{E::Private, 0, {apply(E::Subtract, variable(inner), constant(1))}};
    assign(outer, constant(1));
    const unsigned header = endBlock(Block::End::Jump) + 1;
    assign(0, expression(1, false));
    assign(inner, variable(outer));
    const unsigned search = endBlock(Block::End::Jump) + 1;
    const std::vector exits = {endBlock(Block::End::Branch, apply(E::Equal, variable(inner), constant(0)), 2),
                               endBlock(Block::End::Branch, apply(E::Less, before, variable(0)), 2)};
    add({S::StorePrivate, 0, before, variable(inner)});
    assign(inner, apply(E::Subtract, variable(inner), constant(1)));
    aim({endBlock(Block::End::Jump)}, search);
    aim(exits, current());
    add({S::StorePrivate, 0, variable(0), variable(inner)});
    assign(outer, apply(E::Add, variable(outer), constant(1)));
    aim({endBlock(Block::End::Branch, apply(E::Less, variable(outer), constant(2 + below(privateLength - 1))), 2)},
        header);
    for (const unsigned counter : {outer, inner}) assign(counter, constant(0));
  }

  void statement(const Place &place) {
    const unsigned target = below(varyingCount);
    const unsigned roll = below(100);
    const bool nests = place.depth < 4 && kernel.blocks.size() < 40;
    if (roll < 16 && nests) return choice(place);
    if (roll < 18 && nests && !hasGotos && place.loops + 2 <= maxLoopDepth) return insertions(place);
    if (roll < 28 && nests && place.loops < maxLoopDepth) return loop(place);
    if (roll < 37 && place.breaks) return leaveLoop(place);
    if (roll >= 37 && roll < 41) return leaveKernel();
    if (roll >= 41 && roll < 53 && hasGotos) return jump();
    if (roll >= 41 && roll < 60 && hasSubGroups)
      return add({oneOf({S::SubGroupSum, S::SubGroupScan, S::Ballot, S::FirstLane}), target, expression(1, false)});
    if (roll >= 60 && roll < 74 && hasBarriers && (barriersAnywhere || !place.divergent)) {
      // Work-items that are at different barriers can still exchange values, but not combine them.
      const bool inStep = !barriersAnywhere && !hasGotos;
      if (inStep && chance(25)) return stage();
      if (inStep && chance(35)) {
        const bool uniform = chance(85);
        return add({S::Announce, firstUniform + below(2), uniform && chance(70) ? leaf(true) : expression(1, uniform)});
      }
      const S kind = !inStep || chance(60) ? S::Exchange : oneOf({S::GroupSum, S::GroupScan});
      return add({kind, target, expression(1, false), expression(0, chance(70))});
    }
    switch (below(8)) {
    case 0: return add({S::Output, below(outputsPerItem), expression(2, false)});
    case 1: return add({S::StorePrivate, 0, expression(1, false), expression(0, chance(50))});
    case 2: return add({S::Count, 0, expression(1, false), expression(0, chance(50))});
    case 3: return neighbours();
    case 4:
      if (!place.divergent) return assign(firstUniform + below(2), expression(2, true));
      [[fallthrough]];
    default: return assign(target, apply(oneOf({E::Add, E::Xor}), variable(below(varyingCount)), expression(2, false)));
    }
  }

  std::mt19937_64 random;
  RandomKernel kernel;
  bool hasSubGroups, hasGotos, hasBarriers, barriersAnywhere;
  bool isFilter; ///< It can't see its groups, and mostly reads rows of bytes.
  unsigned rowDimension;
  std::vector<unsigned> gotos;
};

} // namespace

RandomKernel generate(uint64_t seed) { return Generator(seed).run(); }

} // namespace weft::test
