#include "runtime/check/CheckedLaunch.h"

#include "abi/MemoryModel.h"
#include "runtime/Arithmetic.h"
#include "runtime/Launch.h"
#include "runtime/PerProcess.h"
#include "runtime/check/History.h"
#include "runtime/check/Report.h"
#include "support/Checker.h"

#include <algorithm>
#include <csetjmp>
#include <cstdio>
#include <set>

namespace weft::runtime::check {
namespace {

using Kind = Finding::Kind;
using Needs = abi::CheckSite::Needs;

/// A search that has left its array reads zeros, and may never end. A group is given up after this many refusals.
constexpr uint64_t mostRefusals = 1 << 22;

class CheckedLaunch final : public Checker {
public:
  CheckedLaunch(const Kernel &kernel, const jit::Code &code, const abi::Launch &cut)
      : kernel(kernel), code(code), table(*code.checks), launch(cut) {
    launch.host = static_cast<PrintfBuffer *>(this);
    launch.fault = &fault;
  }

  std::vector<Finding> run() {
    const DefaultFloatingPoint floatingPoint;
    for (group = 0; group < volume(launch.groupCount); ++group)
      if (!runGroup()) break;
    flush();
    if (failure) std::rethrow_exception(failure);
    if (fault != abi::Fault::None) throwFault(fault);
    std::vector<Finding> findings = report.findings();
    if (refusals > mostRefusals)
      findings.back().message +=
          "  the launch was given up after " + std::to_string(mostRefusals) + " faulty accesses in one group\n";
    return findings;
  }

  void *access(uint32_t item, uint32_t site, uint32_t variable, void *origin, void *address, uint64_t bytes,
               uint64_t digest) override {
    void *result = address;
    guarded([&]() __attribute__((always_inline)) {
      const auto number = reinterpret_cast<uintptr_t>(address);
      const Access access{item, site, objects.of(site, variable, reinterpret_cast<uintptr_t>(origin), number), number,
                          bytes};
      if (!isPlainlySound(access)) [[unlikely]]
        result = refuseIfFaulty(access).value_or(address);
      if (result == address && access.object.needsHistory) compareWithHistory(access, digest);
    });
    return result;
  }

  void declare(uint32_t, uint32_t variable, void *address, uint64_t bytes) override {
    guarded([&] { objects.declare(variable, reinterpret_cast<uintptr_t>(address), bytes); });
  }

  void fence(uint32_t item, uint32_t semantics) override {
    if (semantics != 0) guarded([&] { order.fence(item); });
  }

  void arrive(uint32_t item, uint32_t site, uint32_t scope, uint32_t memoryScope, uint32_t semantics) override {
    waitingAt[scope <= abi::WorkGroupScope][item] = site;
    if (memoryScope < abi::WorkGroupScope) fence(item, semantics);
  }

  void leave(uint32_t item, uint32_t scope, uint32_t semantics) override {
    const Meeting meeting{scope <= abi::WorkGroupScope, (semantics & abi::LocalMemory) != 0,
                          (semantics & abi::GlobalMemory) != 0};
    if (waitingAt[meeting.isWholeGroup][item]) guarded([&] { openBarrier(item, meeting); });
  }

private:
  struct Access {
    uint32_t item;
    uint32_t site;
    const Object &object;
    uintptr_t address;
    uint64_t bytes;
  };

  /// Returns whether the group ran to its end.
  bool runGroup() {
    const uint64_t items = volume(sizeOfGroup(launch, group));
    order.startGroup(items);
    for (auto &sites : waitingAt) sites.assign(items, std::nullopt);
    refusals = 0;
    if (setjmp(exit) != 0) return false;
    code.entry(kernel.arguments.block(), &launch, scratch.data(), group, group + 1);
    return true;
  }

  /// An exception cannot pass through the kernel's frames, but they hold nothing that a jump would leak.
  [[gnu::always_inline]] void guarded(auto work) {
    try {
      work();
      return;
    } catch (...) {
      failure = std::current_exception();
    }
    std::longjmp(exit, 1);
  }

  [[gnu::always_inline]] bool isPlainlySound(const Access &access) const {
    const Object &object = access.object;
    const abi::CheckSite &site = table.sites[access.site];
    return object.contains(access.address, access.bytes) && (access.address & (site.alignment - 1)) == 0 &&
           object.kind != Object::Kind::Released && (object.space != abi::Space::Constant || !site.writes());
  }

  std::optional<Kind> faultOf(const Access &access) const {
    const Object &object = access.object;
    const abi::CheckSite &site = table.sites[access.site];
    if (access.bytes == 0) return std::nullopt;
    if (object.start == 0 || object.kind == Object::Kind::Released) return Kind::InvalidAddress;
    if (!object.contains(access.address, access.bytes)) return Kind::OutOfBounds;
    if (object.space == abi::Space::Constant && site.writes()) return Kind::WriteToConstant;
    // A device with memory of its own would align the object, whatever the host has done.
    const uintptr_t lowBits = site.alignment - 1;
    if (access.address & lowBits && (access.address - object.start) & lowBits) return Kind::Misaligned;
    return std::nullopt;
  }

  Incident incidentOf(Kind kind, const Access &access) const {
    return {kind, {group, access.item, access.site}, std::nullopt, access.object, access.address, access.bytes};
  }

  /// Returns where the access goes instead: it reads zeros, and what it writes is lost.
  [[gnu::noinline]] std::optional<void *> refuseIfFaulty(Access access) {
    const std::optional<Kind> kind = faultOf(access);
    if (!kind) return std::nullopt;
    const abi::CheckSite &site = table.sites[access.site];
    report.add(incidentOf(*kind, access));
    if (++refusals > mostRefusals) std::longjmp(exit, 1);
    if (site.kind == abi::CheckSite::Kind::AtomicUpdate) std::fill_n(sink.data(), sizeof(uint64_t), std::byte());
    return site.writes() ? sink.data() : zeros.data();
  }

  [[gnu::always_inline]] void compareWithHistory(const Access &access, uint64_t digest) {
    const abi::CheckSite &site = table.sites[access.site];
    const bool isLocal = access.object.space == abi::Space::Local;
    const bool isAtomic = site.kind != abi::CheckSite::Kind::Read && site.kind != abi::CheckSite::Kind::Write;
    if (isAtomic) order.acquire(access.item, site, access.address);
    const History::Verdict verdict =
        history.add(order.record(access.item, access.site), access.address, access.bytes, isLocal, digest);
    if (isAtomic) order.release(access.item, site, access.address);
    if (verdict.rival.time != 0 || verdict.hasUnwrittenBytes) [[unlikely]]
      reportVerdict(verdict, access);
  }

  [[gnu::noinline]] void reportVerdict(History::Verdict verdict, Access access) {
    const abi::CheckSite &site = table.sites[access.site];
    const bool isLocal = access.object.space == abi::Space::Local;
    if (const Record rival = verdict.rival; rival.time != 0) {
      Incident race = incidentOf(Kind::DataRace, access);
      race.other = {order.groupOf(rival), rival.item, uint32_t(rival.site)};
      race.hasWrongFence = order.isInThisGroup(rival) && order.isBeforeBarrier(rival, access.item, !isLocal);
      report.add(race);
    } else if (site.needs == Needs::AllBytes || (site.needs == Needs::SomeBytes && !verdict.hasWrittenBytes)) {
      report.add(incidentOf(Kind::UninitializedRead, access));
    }
  }

  /// `item` is the first to leave.
  [[gnu::noinline]] void openBarrier(uint32_t item, Meeting meeting) {
    std::vector<std::optional<uint32_t>> &sites = waitingAt[meeting.isWholeGroup];
    const uint32_t first = meeting.isWholeGroup ? 0 : item - item % table.subGroupSize;
    const uint32_t end = std::min<size_t>(meeting.isWholeGroup ? UINT32_MAX : first + table.subGroupSize, sites.size());
    const std::span members = std::span(sites).subspan(first, end - first);
    const auto absent = std::ranges::find_if(members, [&](const auto &site) { return site != sites[item]; });
    if (absent != members.end())
      report.add({.kind = Kind::DivergentBarrier,
                  .actor = {group, item, sites[item]},
                  .other = Actor{group, first + static_cast<uint32_t>(absent - members.begin()), *absent},
                  .arrivals = static_cast<uint32_t>(std::ranges::count(members, sites[item])),
                  .members = end - first,
                  .isWholeGroup = meeting.isWholeGroup});
    std::ranges::fill(members, std::nullopt);
    order.meet(first, end, meeting);
  }

  const Kernel &kernel;
  const jit::Code &code;
  const abi::CheckTable &table;
  abi::Launch launch;
  const Memory scratch = Memory::allocateFenced(code.scratch.bytesFor(launch));
  const Memory zeros = Memory::allocate(table.largestAccess);
  const Memory sink = Memory::allocate(table.largestAccess + sizeof(uint64_t));

  Objects objects{table, kernel.info, kernel.arguments, scratch};
  Order order{table.subGroupSize};
  History history{table, order};
  Report report{table, kernel.info, launch};

  uint64_t group = 0;
  /// For each work-item, the barrier of its sub-group that it has come to, and that of its group.
  std::array<std::vector<std::optional<uint32_t>>, 2> waitingAt;
  uint64_t refusals = 0;
  abi::Fault fault = abi::Fault::None;
  std::exception_ptr failure;
  std::jmp_buf exit;
};

struct Reported {
  std::mutex mutex;
  std::set<std::string> keys;
};

/// What makes a finding the same as one of an earlier launch.
std::string keyOf(const Kernel &kernel, const Finding &finding) {
  std::string key = kernel.info.name + '\n' + finding.object + '\n' + std::to_string(static_cast<int>(finding.kind));
  for (const Finding::Action &action : finding.actions) key += '\n' + action.file + ':' + std::to_string(action.line);
  return key;
}

} // namespace

std::vector<Finding> runChecked(const Kernel &kernel, const Range &range) {
  if (volume(range.globalSize) == 0) return {};
  abi::Launch launch = cutRange(range, visibleLocalSize(range, kernel.info));
  launch.localArgumentBytes = kernel.arguments.localArgumentBytes();
  return CheckedLaunch(kernel, kernel.variants.checkedCode(), launch).run();
}

void runAndReport(const Kernel &kernel, const Range &range) {
  const std::vector<Finding> findings = runChecked(kernel, range);
  Reported &reported = perProcess<Reported>();
  const std::lock_guard lock(reported.mutex);
  std::set<std::string> keys;
  for (const Finding &finding : findings)
    if (!reported.keys.contains(*keys.insert(keyOf(kernel, finding)).first))
      std::fprintf(stderr, "weft: %s", finding.message.c_str());
  reported.keys.merge(keys);
}

} // namespace weft::runtime::check
