#include "devices/WeftInstance.h"

#include "Clock.h"
#include "Module.h"
#include "Signature.h"
#include "Text.h"
#include "devices/GuardedMemory.h"
#include "weft/Queue.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace spirv_run {
namespace {

class WeftInstance final : public Instance {
public:
  WeftInstance(const Invocation &invocation, bool isScalar, std::vector<weft::Finding> *findings = nullptr)
      : invocation(invocation), findings(findings), kernel(invocation.kernel), queue(invocation.command.threads) {
    buildSeconds = isScalar ? secondsFor([&] { rebuildAsScalar(); }) : invocation.buildSeconds;
    for (const auto &entry : invocation.arguments.arrays) {
      const unsigned index = entry.first;
      const Array &array = invocation.storage(index);
      const std::string argument = "argument " + inQuotes(printable(nameOf(kernel.signature(), index)));
      const std::string description =
          argument + " (" + array.type.name() + ", " + counted(array.bytes.size(), "byte") + ')';
      const GuardedMemory &copy = guarded.try_emplace(index, array.bytes, description).first->second;
      concerning(argument, [&] { place(index, copy.bytes()); });
    }
  }

  void launch() override {
    if (isTimed) return queue.launch(kernel, invocation.command.range).wait();
    const FaultReporter reporter;
    if (findings)
      *findings = kernel.check(invocation.command.range);
    else
      queue.launch(kernel, invocation.command.range);
    queue.finish();
    for (const auto &[index, copy] : guarded) copy.checkMargin();
  }

  void read(unsigned index, std::span<std::byte> bytes) override { std::ranges::copy(places.at(index), bytes.begin()); }

  void write(unsigned index, std::span<const std::byte> bytes) override {
    std::ranges::copy(bytes, places.at(index).begin());
  }

  void prepareForTiming() override {
    for (const auto &[index, copy] : guarded)
      place(index, buffers.emplace_back(weft::Buffer::copyOf(copy.bytes())).bytes());
    guarded.clear();
    isTimed = true;
  }

private:
  void rebuildAsScalar() {
    Command scalar = invocation.command;
    scalar.width = 1;
    kernel = namedKernel(loadProgram(scalar), scalar);
    for (const auto &[index, value] : std::as_const(values))
      std::visit([&](const auto &each) { kernel.set(index, each); }, value);
  }

  void place(unsigned index, std::span<std::byte> bytes) {
    places[index] = bytes;
    if (const auto member = memberPointerAt(kernel.signature(), index)) {
      auto &whole = std::get<std::vector<std::byte>>(values.at(member->parameter));
      const auto address = reinterpret_cast<uintptr_t>(bytes.data());
      std::memcpy(&whole[member->offset], &address, sizeof address);
      kernel.set(member->parameter, std::as_const(whole));
    } else if (const auto image = invocation.images.find(index); image != invocation.images.end()) {
      kernel.set(index, weft::Image(image->second.size, image->second.format, bytes));
    } else {
      kernel.set(index, bytes);
    }
  }

  const Invocation &invocation;
  std::vector<weft::Finding> *findings;
  weft::Kernel kernel;
  std::map<unsigned, Value> values = invocation.arguments.values; ///< Structs get their pointers here.
  std::map<unsigned, GuardedMemory> guarded;
  std::vector<weft::Buffer> buffers;
  std::map<unsigned, std::span<std::byte>> places; ///< In one or the other.
  bool isTimed = false;
  weft::Queue queue;
};

} // namespace

std::unique_ptr<Instance> instantiateOnWeft(const Invocation &invocation, bool isScalar) {
  return std::make_unique<WeftInstance>(invocation, isScalar);
}

std::unique_ptr<Instance> instantiateWithChecks(const Invocation &invocation, std::vector<weft::Finding> &findings) {
  return std::make_unique<WeftInstance>(invocation, false, &findings);
}

} // namespace spirv_run
