#include "devices/GuardedMemory.h"

#include "Status.h"
#include "Text.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <charconv>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

namespace spirv_run {
namespace {

/// The first covers any 32-bit index into elements of 16 bytes. The second is for a process with a cap on its
/// addresses.
constexpr std::array guardSizes{size_t(64) << 30, size_t(4) << 20};
constexpr std::byte marginFill{0xa5};

std::vector<const GuardedMemory *> allGuarded;

constexpr std::string_view hint = "\n  'spirv-run check' with the same words shows the line and the work-item";

/// These three are safe in a signal handler.
void say(std::string_view text) {
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, text.data(), text.size());
}

void sayNumber(std::integral auto number, int base = 10) {
  std::array<char, 24> digits{};
  say({digits.begin(), std::to_chars(digits.begin(), digits.end(), number, base).ptr});
}

/// Kernels are compiled within their launch, on a thread that Weft names.
bool isCompiling() {
  std::array<char, 16> name{};
  return prctl(PR_GET_NAME, name.data()) == 0 && std::string_view(name.data()) == "weft-compiler";
}

} // namespace

GuardedMemory::GuardedMemory(std::span<const std::byte> contents, std::string description)
    : description(std::move(description)) {
  const size_t marginSize = -contents.size() % static_cast<size_t>(getpagesize());
  const size_t usable = marginSize + contents.size();
  for (const size_t guard : guardSizes) {
    void *start = mmap(nullptr, usable + 2 * guard, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED) continue;
    reservation = {static_cast<std::byte *>(start), usable + 2 * guard};
    margin = reservation.subspan(guard, marginSize);
    buffer = reservation.subspan(guard + marginSize, contents.size());
    break;
  }
  if (reservation.empty() || mprotect(margin.data(), usable, PROT_READ | PROT_WRITE) != 0)
    throw weft::Error(weft::Error::Kind::OutOfMemory, "there is no memory for " + this->description);
  madvise(margin.data(), usable, MADV_HUGEPAGE);
  std::ranges::fill(margin, marginFill);
  std::ranges::copy(contents, buffer.begin());
  allGuarded.push_back(this);
}

GuardedMemory::~GuardedMemory() {
  std::erase(allGuarded, this);
  munmap(reservation.data(), reservation.size());
}

void GuardedMemory::checkMargin() const {
  const auto written = std::ranges::find_if(margin, [](std::byte byte) { return byte != marginFill; });
  if (written != margin.end())
    throw weft::Error(weft::Error::Kind::LaunchFailed, "out of bounds: the kernel wrote before the start of " +
                                                           description + ", at byte " +
                                                           std::to_string(written - margin.end()) + std::string(hint));
}

FaultReporter::FaultReporter() {
  struct sigaction action{};
  action.sa_flags = SA_SIGINFO;
  action.sa_sigaction = [](int signal, siginfo_t *info, void *) {
    static std::atomic_flag isReported;
    while (isReported.test_and_set()) pause();
    say("spirv-run: ");
    if (isCompiling()) {
      say("Weft's compiler has crashed. That is a fault in Weft, and not in the kernel, which has not run to its "
          "end\n");
      std::signal(signal, SIG_DFL);
      return void(std::raise(signal));
    }
    // An address beyond the CPU's range raises SIGBUS, and not SIGSEGV, if its base happens to be in rbp.
    if ((signal == SIGSEGV || signal == SIGBUS) && info->si_code == SI_KERNEL)
      say("the launch used an address that is invalid or misaligned");
    else if (signal != SIGSEGV)
      say("the launch was stopped by a trap or a bus error");
    else
      reportAccess(static_cast<const std::byte *>(info->si_addr));
    say(hint);
    say("\n");
    _exit(static_cast<int>(Status::LaunchFailed));
  };
  for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP}) sigaction(signal, &action, &replaced[signal]);
}

FaultReporter::~FaultReporter() {
  for (const auto &[signal, action] : replaced) sigaction(signal, &action, nullptr);
}

void FaultReporter::reportAccess(const std::byte *address) {
  const auto number = reinterpret_cast<uintptr_t>(address);
  for (const GuardedMemory *memory : allGuarded) {
    if (number - reinterpret_cast<uintptr_t>(memory->reservation.data()) >= memory->reservation.size()) continue;
    const ptrdiff_t offset = address - memory->buffer.data();
    say(offset < 0 ? "out of bounds: the kernel reached before the start of "
                   : "out of bounds: the kernel ran off the end of ");
    say(memory->description);
    say(", to byte ");
    return sayNumber(offset);
  }
  say(number < guardSizes.back() ? "the launch used a null pointer, at address 0x"
                                 : "the launch reached outside all of the kernel's buffers, to address 0x");
  sayNumber(number, 16);
}

} // namespace spirv_run
